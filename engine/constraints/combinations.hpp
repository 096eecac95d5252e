#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "engine/core/digit_set.hpp"

namespace sudoku {

inline constexpr int kHouseSum = 45;

constexpr int sumOf(DigitSet digits) {
  int sum = 0;
  for (const Digit digit : digits) sum += digit;
  return sum;
}

/// A blank counts as 0.
constexpr int sumIn(const Grid& grid, CellSet cells) {
  int sum = 0;
  for (const Cell cell : cells) sum += grid[cell];
  return sum;
}

/// The sets of `size` different digits that add up to `sum`. Both may be any number.
inline std::span<const DigitSet> combinationsOf(int size, int sum) {
  struct List {
    std::array<DigitSet, 12> sets{};
    std::uint8_t count = 0;
  };
  static constexpr auto kLists = [] {
    std::array<std::array<List, kHouseSum + 1>, 10> lists{};
    for (unsigned bits = 0; bits < DigitSet::kCount; ++bits) {
      const DigitSet digits = DigitSet::fromBits(bits);
      List& list = lists[digits.size()][sumOf(digits)];
      list.sets[list.count++] = digits;
    }
    return lists;
  }();
  if (size < 0 || size > 9 || sum < 0 || sum > kHouseSum) return {};
  return {kLists[size][sum].sets.data(), kLists[size][sum].count};
}

}  // namespace sudoku
