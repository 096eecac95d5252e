#pragma once

#include "engine/core/random.hpp"
#include "engine/core/tables.hpp"

namespace sudoku {

inline CellSet givensOf(const Grid& puzzle) {
  return CellSet::where([&](Cell cell) { return puzzle[cell] != kBlank; });
}

/// `grid`, with all other cells blank.
inline Grid keepOnly(const Grid& grid, CellSet cells) {
  Grid puzzle;
  for (const Cell cell : cells) puzzle[cell] = grid[cell];
  return puzzle;
}

/// A shard knows no record's number, so the puzzle itself picks the random stream for what is made from it.
inline Random streamOf(const Grid& puzzle, std::uint64_t seed) {
  Random random(seed);
  for (int row = 0; row < 9; ++row) {
    std::uint64_t packed = 0;
    for (int column = 0; column < 9; ++column) packed = packed << 4 | puzzle[Cell(row, column)];
    random = random.fork(packed);
  }
  return random;
}

}  // namespace sudoku
