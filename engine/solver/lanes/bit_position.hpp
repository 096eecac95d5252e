#pragma once

#include <array>
#include <cstdint>
#include <cstring>

#include "engine/core/grid_list.hpp"
#include "engine/core/unroll.hpp"

namespace sudoku {

/// What a given leaves of its box, by its place there and its digit: in the low half the 27 bits of the rows,
/// and in the high half those of the columns.
inline constexpr auto kLeftByGiven = [] {
  constexpr std::uint64_t kEveryLine = 0x40201;
  std::array<std::array<std::uint64_t, 16>, 9> table{};
  for (int place = 0; place < 9; ++place) {
    const std::uint64_t others = (kEveryLine ^ 1 << 9 * (place / 3)) | (kEveryLine ^ 1 << 9 * (place % 3))
                                                                           << 32;
    table[place][kBlank] = 0x07ff'ffff'07ff'ffff;
    for (int digit = 1; digit <= 9; ++digit)
      table[place][digit] = table[place][kBlank] ^ others << (digit - 1);
  }
  return table;
}();

/// A classic 9x9 puzzle as the bit lanes hold it; see `bit_sweep-inl.hpp`. Its first half is for the rows and
/// its second for the columns. Each has nine bits for each triad, and then nine for the guess.
struct alignas(64) BitPosition {
  static constexpr int kDown = 256;
  static constexpr int kGuess = 243;

  std::array<std::uint64_t, 8> words;

  /// The lowest of the nine bits of the triads that a cell lies in.
  static constexpr int rowOf(Cell cell) { return 27 * cell.box() + 9 * (cell.row() % 3); }
  static constexpr int columnOf(Cell cell) { return kDown + 27 * cell.box() + 9 * (cell.column() % 3); }

  /// The nine bits from `first` on.
  unsigned digitsAt(int first) const {
    std::uint16_t two = 0;
    std::memcpy(&two, reinterpret_cast<const char*>(words.data()) + first / 8, sizeof two);
    return two >> first % 8 & 511;
  }
  /// Takes a given away, or puts it back. No other given of its box may have that digit.
  void toggleGiven(std::size_t box, std::size_t place, Digit digit) {
    const std::size_t first = 27 * box + digit - 1;
    const std::uint64_t bits = (kLeftByGiven[place][kBlank] ^ kLeftByGiven[place][1]) << first % 8;
    for (const std::size_t way : {0, 1}) {
      char* bytes = reinterpret_cast<char*>(words.data()) + way * kDown / 8 + first / 8;
      std::uint32_t four = 0;
      std::memcpy(&four, bytes, sizeof four);
      four ^= static_cast<std::uint32_t>(bits >> 32 * way);
      std::memcpy(bytes, &four, sizeof four);
    }
  }
  void allowAt(int first, std::uint64_t digits) {
    words[first / 64] |= digits << first % 64;
    if (first % 64 > 64 - 9) words[first / 64 + 1] |= digits >> (64 - first % 64);
  }
};

/// Each given keeps its own row and column in its box. The sweep does the rest.
[[gnu::always_inline]] inline BitPosition positionOf(const Digit* givens) {
  std::array<std::uint64_t, 8> words{};
  SUDOKU_UNROLL(9)
  for (int box = 0; box < 9; ++box) {
    std::uint64_t left = ~std::uint64_t{0};
    SUDOKU_UNROLL(9)
    for (int place = 0; place < 9; ++place)
      left &= kLeftByGiven[place][givens[cellInHouse({}, 2, box, place)]];
    const int word = 27 * box / 64;
    const int shift = 27 * box % 64;
    SUDOKU_UNROLL(2)
    for (int way = 0; way < 2; ++way) {
      const std::uint64_t half = way == 0 ? static_cast<std::uint32_t>(left) : left >> 32;
      words[4 * way + word] |= half << shift;
      if (shift > 64 - 27) words[4 * way + word + 1] |= half >> (64 - shift);
    }
  }
  return {words};
}

}  // namespace sudoku
