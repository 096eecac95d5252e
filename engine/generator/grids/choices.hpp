#pragma once

#include <array>
#include <cstdint>
#include <optional>

#include "engine/core/tables.hpp"
#include "engine/core/unroll.hpp"

// Grids are made distinct by reading a number as a row of independent choices.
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

/// New names for the digits, in which 1 becomes `first`. Takes one of 8! choices from `number`.
constexpr PerDigit<Digit> takeLabels(std::uint64_t& number, Digit first) {
  PerDigit<Digit> labels{kDigits};
  std::swap(labels[1], labels[first]);
  SUDOKU_UNROLL(7)
  for (Digit last = 9; last > 2; --last) {
    std::swap(labels[last], labels[static_cast<Digit>(2 + takeChoice(number, last - 1U))]);
  }
  return labels;
}

}  // namespace sudoku
