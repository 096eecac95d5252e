#pragma once

#include "engine/core/grid_list.hpp"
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
inline Random streamOf(GridView puzzle, std::uint64_t seed) {
  Random random(seed);
  const int side = puzzle.shape().side();
  for (const Digit* row = puzzle.begin(); row != puzzle.end(); row += side) {
    std::uint64_t packed = 0;
    for (int column = 0; column < side; ++column) packed = packed << 4 | row[column];
    random = random.fork(packed);
  }
  return random;
}

}  // namespace sudoku
