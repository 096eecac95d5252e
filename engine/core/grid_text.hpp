#pragma once

#include <bit>
#include <cstdint>
#include <cstring>

#include "engine/core/unroll.hpp"
#include "sudoku/grid.hpp"

// Cells to text and back, sixteen at a time, in vectors that every CPU has.
namespace sudoku {

using SixteenCells = std::uint8_t __attribute__((vector_size(16)));

/// Where the vectors start. The last overlaps the one before it. From a variable, GCC would load them each
/// time.
consteval std::array<int, 6> sixteens() { return {0, 16, 32, 48, 64, kCellCount - 16}; }

/// Reads 81 characters, each `0` to `9` or `.`. If it returns false, `grid` holds rubbish.
inline bool decodeGrid(const char* __restrict text, Grid& __restrict grid) {
  SixteenCells highest{};
  SUDOKU_UNROLL(6)
  for (const int first : sixteens()) {
    SixteenCells cells;
    std::memcpy(&cells, text + first, sizeof cells);
    cells = (cells - '0') & ~std::bit_cast<SixteenCells>(cells == '.');
    highest = cells > highest ? cells : highest;
    std::memcpy(&grid.digits[first], &cells, sizeof cells);
  }
  const auto foreign = std::bit_cast<std::array<std::uint64_t, 2>>(highest > 9);
  return (foreign[0] | foreign[1]) == 0;
}

/// Writes 81 characters.
inline void encodeGrid(const Grid& __restrict grid, char* __restrict text) {
  SUDOKU_UNROLL(6)
  for (const int first : sixteens()) {
    SixteenCells cells;
    std::memcpy(&cells, &grid.digits[first], sizeof cells);
    cells += '0' - (std::bit_cast<SixteenCells>(cells == 0) & ('0' - '.'));
    std::memcpy(text + first, &cells, sizeof cells);
  }
}

}  // namespace sudoku
