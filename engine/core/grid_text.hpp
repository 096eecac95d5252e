#pragma once

#include <cstdint>

#include "sudoku/grid.hpp"

// These loops have no branch and a fixed length, so that compilers turn them into vector code.
namespace sudoku {

/// The digit for one character. Sets `foreign` to nonzero unless it is `0` to `9` or `.`.
inline Digit decodeCell(char character, std::uint8_t& foreign) {
  const auto value = static_cast<std::uint8_t>(character == '.' ? 0 : character - '0');
  foreign |= static_cast<std::uint8_t>(value > 9 ? 0xff : 0);
  return value;
}

/// Reads 81 characters. If it returns false, `grid` holds rubbish.
inline bool decodeGrid(const char* __restrict text, Grid& __restrict grid) {
  std::uint8_t foreign = 0;
  for (int i = 0; i < kCellCount; ++i) grid.digits[i] = decodeCell(text[i], foreign);
  return foreign == 0;
}

/// Writes 81 characters.
inline void encodeGrid(const Grid& __restrict grid, char* __restrict text) {
  for (int i = 0; i < kCellCount; ++i) {
    text[i] = static_cast<char>(grid.digits[i] == kBlank ? '.' : '0' + grid.digits[i]);
  }
}

}  // namespace sudoku
