#pragma once

#include <array>
#include <cstdint>

// A number read as a row of independent choices, by which grids and their transformations are counted.
namespace sudoku {

/// Takes one choice out of `options` from `number`.
constexpr int takeChoice(std::uint64_t& number, std::uint32_t options) {
  const auto choice = static_cast<int>(number % options);
  number /= options;
  return choice;
}

inline constexpr std::array<std::array<std::uint8_t, 3>, 6> kOrdersOfThree = {
    {{0, 1, 2}, {0, 2, 1}, {1, 0, 2}, {1, 2, 0}, {2, 0, 1}, {2, 1, 0}}};

inline constexpr std::uint64_t kOrdersOfEight = 40320;

}  // namespace sudoku
