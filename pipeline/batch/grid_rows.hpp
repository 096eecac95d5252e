#pragma once

#include "engine/core/grid_list.hpp"
#include "pipeline/support/buffer.hpp"

// A grid as a line of text for each row, or as an array has it.
namespace sudoku {

/// With a space between two cells.
void appendSpacedGrid(Buffer& out, GridView grid);
/// With a frame around each box.
void appendFramedGrid(Buffer& out, GridView grid);

/// A byte for each cell. Without a grid they are zeros, which is how arrays show a failed record.
inline void appendDigits(Buffer& out, GridView grid, std::size_t cells) {
  auto* digits = reinterpret_cast<Digit*>(extend(out, cells));
  if (grid) return grid.copyTo(digits);
  std::fill_n(digits, cells, kBlank);
}

}  // namespace sudoku
