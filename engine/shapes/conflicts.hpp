#pragma once

#include <string>

#include "engine/core/grid_list.hpp"

namespace sudoku {

/// The cell at `place` in the row (`kind` 0), the column (1) or the box (2) with the number `house`.
constexpr int cellInHouse(Shape shape, int kind, int house, int place) {
  const int height = shape.boxHeight();
  const int width = shape.boxWidth();
  const int row = kind == 0 ? house : kind == 1 ? place : house / height * height + place / width;
  const int column = kind == 0 ? place : kind == 1 ? house : house % height * width + place % width;
  return row * shape.side() + column;
}

/// Whether no digit is twice in a row, a column or a box.
bool hasNoRepeats(GridView grid);

/// Such as "row r1c1 r1c5; box r1c1 r2c2", with `prefix` before each rule. Empty if there are none.
std::string describeRepeats(GridView grid, std::string_view prefix = "");

/// The same for all that is wrong with a puzzle and, if there is one, with its solution.
std::string describeFaults(GridView puzzle, GridView solution);

}  // namespace sudoku
