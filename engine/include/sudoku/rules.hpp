#pragma once

#include <array>
#include <optional>
#include <string>
#include <vector>

#include "sudoku/validation_engine.hpp"

namespace sudoku {

/// Cells that hold no digit twice and, if there is a sum, add up to it.
struct Cage {
  CellSet cells;
  std::optional<int> sum;

  bool operator==(const Cage&) const = default;
};

/// Nine sets of nine cells that together cover the grid.
using Regions = std::array<CellSet, 9>;

/// A puzzle's rules as plain data. The default is classic Sudoku.
struct RuleSet {
  /// Extra rules, such as "diagonal" or "anti-knight".
  std::vector<std::string> names = {};
  /// They replace the boxes.
  std::optional<Regions> regions = {};
  std::vector<Cage> cages = {};

  bool isClassic() const { return names.empty() && !regions && cages.empty(); }
  bool operator==(const RuleSet&) const = default;
};

/// Rows, columns, boxes or regions, and all else in `rules`. Throws `std::invalid_argument` for an unknown
/// name, regions that do not divide the grid, or a cage of no cells or more than nine.
ValidationEngine makeEngine(const RuleSet& rules);

}  // namespace sudoku
