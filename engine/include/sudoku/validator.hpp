#pragma once

#include <string_view>

#include "sudoku/grid.hpp"

namespace sudoku {

/// One rule. `name` and `findConflicts` are all that it needs to be checked, solved and generated under.
class Validator {
 public:
  virtual ~Validator() = default;

  virtual std::string_view name() const = 0;

  /// The cells that break the rule. An empty cell is never among them, and filling more cells never mends
  /// a conflict.
  virtual CellSet findConflicts(const Grid& grid) const = 0;
};

}  // namespace sudoku
