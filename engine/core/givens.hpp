#pragma once

#include "engine/core/grid_list.hpp"
#include "engine/core/random.hpp"
#include "engine/core/tables.hpp"

namespace sudoku {

inline CellSet givensOf(const Grid& puzzle) {
  // Adding 127 to a digit sets its top bit, and the product gathers those bits of eight cells.
  std::array<std::uint64_t, 2> words = {0, puzzle.digits[80] != kBlank ? 1U << 16 : 0};
  for (int first = 0; first < 80; first += 8) {
    std::uint64_t eight = 0;
    std::memcpy(&eight, &puzzle.digits[first], sizeof eight);
    words[first / 64] |=
        ((eight + 0x7f7f'7f7f'7f7f'7f7f) & 0x8080'8080'8080'8080) * 0x0002'0408'1020'4081 >> 56 << first % 64;
  }
  return CellSet::fromWords(words[0], words[1]);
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
