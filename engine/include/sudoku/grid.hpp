#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "sudoku/cell.hpp"

namespace sudoku {

/// 1 to 9, or `kBlank`. Solving, rating and checking throw `std::invalid_argument` for another value.
using Digit = std::uint8_t;
inline constexpr Digit kBlank = 0;

/// 81 digits in reading order: a puzzle, or a complete grid.
struct Grid {
  std::array<Digit, kCellCount> digits{};

  /// Reads exactly 81 characters: `1` to `9`, and `.` or `0` for a blank.
  static std::optional<Grid> parse(std::string_view text);

  /// 81 characters, with `.` for a blank.
  std::string toString() const;

  constexpr Digit operator[](Cell cell) const { return digits[cell.index()]; }
  constexpr Digit& operator[](Cell cell) { return digits[cell.index()]; }

  int clueCount() const;
  bool isComplete() const { return clueCount() == kCellCount; }

  bool operator==(const Grid&) const = default;
};

}  // namespace sudoku
