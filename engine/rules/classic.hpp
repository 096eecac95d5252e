#pragma once

#include "engine/core/tables.hpp"
#include "engine/rules/distinct.hpp"

namespace sudoku {

class RowValidator final : public DistinctValidator {
 public:
  RowValidator() : DistinctValidator(kRows, 'R') {}
  std::string_view name() const override { return "row"; }
};

class ColValidator final : public DistinctValidator {
 public:
  ColValidator() : DistinctValidator(kColumns, 'C') {}
  std::string_view name() const override { return "column"; }
};

class BoxValidator final : public DistinctValidator {
 public:
  BoxValidator() : DistinctValidator(kBoxes, 'B') {}
  std::string_view name() const override { return "box"; }
};

/// Whether the three validators above would all find nothing; much faster than asking them.
bool obeysClassicRules(const Grid& grid);

/// Whether every given of `puzzle` stands in `grid` too.
bool keepsGivens(const Grid& grid, const Grid& puzzle);

}  // namespace sudoku
