#pragma once

#include "engine/core/tables.hpp"
#include "engine/rules/distinct.hpp"

namespace sudoku {

/// Four more boxes, W1 to W4, whose corners are r2c2, r2c6, r6c2 and r6c6.
class WindokuValidator final : public DistinctValidator {
 public:
  WindokuValidator()
      : DistinctValidator(std::array{window(1, 1), window(1, 5), window(5, 1), window(5, 5)}, 'W') {}

  std::string_view name() const override { return "windoku"; }

 private:
  static CellSet window(int top, int left) {
    return (kRows[top] | kRows[top + 1] | kRows[top + 2]) &
           (kColumns[left] | kColumns[left + 1] | kColumns[left + 2]);
  }
};

}  // namespace sudoku
