#pragma once

#include <array>
#include <bit>
#include <cstdint>

#include "sudoku/grid.hpp"

namespace sudoku {

/// A set of digits; bit 0 stands for the digit 1. It iterates in rising order.
class DigitSet {
 public:
  /// The number of different sets.
  static constexpr unsigned kCount = 512;

  class Iterator {
   public:
    constexpr explicit Iterator(unsigned rest) : rest_(rest) {}
    constexpr Digit operator*() const { return static_cast<Digit>(std::countr_zero(rest_) + 1); }
    constexpr void operator++() { rest_ &= rest_ - 1; }
    constexpr bool operator==(const Iterator&) const = default;

   private:
    unsigned rest_;
  };

  constexpr DigitSet() = default;
  static constexpr DigitSet fromBits(unsigned bits) { return DigitSet(bits); }
  static constexpr DigitSet all() { return DigitSet(kCount - 1); }
  /// The set of one digit; empty for a blank.
  static constexpr DigitSet of(Digit digit) { return DigitSet(1U << digit >> 1); }
  /// The digits from `least` to `most`, which may lie outside 1 to 9.
  static constexpr DigitSet between(int least, int most) {
    if (most < 1 || least > 9) return {};
    return DigitSet(((1U << (most > 9 ? 9 : most)) - 1) & ~((1U << (least < 1 ? 0 : least - 1)) - 1));
  }

  constexpr std::uint16_t bits() const { return bits_; }
  constexpr bool empty() const { return bits_ == 0; }
  constexpr bool hasSeveral() const { return (bits_ & (bits_ - 1)) != 0; }
  constexpr int size() const { return kSizes[bits_]; }
  constexpr bool contains(Digit digit) const { return meets(of(digit)); }
  constexpr bool contains(DigitSet other) const { return (other - *this).empty(); }
  constexpr bool meets(DigitSet other) const { return (bits_ & other.bits_) != 0; }

  /// The set must not be empty.
  constexpr Digit lowest() const { return *begin(); }
  constexpr Digit highest() const { return static_cast<Digit>(std::bit_width(bits_)); }
  /// The first digit at or above `start`, going round from 9 to 1.
  constexpr Digit nextFrom(Digit start) const {
    const DigitSet above(bits_ & ~(of(start).bits_ - 1U));
    return (above.empty() ? *this : above).lowest();
  }

  constexpr DigitSet operator|(DigitSet other) const { return DigitSet(bits_ | other.bits_); }
  constexpr DigitSet operator&(DigitSet other) const { return DigitSet(bits_ & other.bits_); }
  constexpr DigitSet operator-(DigitSet other) const { return DigitSet(bits_ & ~other.bits_); }
  constexpr DigitSet operator-(Digit digit) const { return *this - of(digit); }
  constexpr DigitSet& operator|=(DigitSet other) { return *this = *this | other; }
  constexpr DigitSet& operator&=(DigitSet other) { return *this = *this & other; }
  constexpr DigitSet& operator-=(DigitSet other) { return *this = *this - other; }
  constexpr bool operator==(const DigitSet&) const = default;

  constexpr Iterator begin() const { return Iterator(bits_); }
  static constexpr Iterator end() { return Iterator(0); }

 private:
  // A table, because the oldest x86-64 has no instruction that counts bits.
  static constexpr std::array<std::uint8_t, kCount> kSizes = [] {
    std::array<std::uint8_t, kCount> sizes{};
    for (unsigned bits = 0; bits < kCount; ++bits)
      sizes[bits] = static_cast<std::uint8_t>(std::popcount(bits));
    return sizes;
  }();

  constexpr explicit DigitSet(unsigned bits) : bits_(static_cast<std::uint16_t>(bits)) {}

  std::uint16_t bits_ = 0;
};

/// The digits that stand in `cells`.
constexpr DigitSet digitsIn(const Grid& grid, CellSet cells) {
  DigitSet digits;
  for (const Cell cell : cells) digits |= DigitSet::of(grid[cell]);
  return digits;
}

}  // namespace sudoku
