#pragma once

#include <algorithm>

#include "engine/solver/lanes/query.hpp"

namespace sudoku {

/// Follows a 9x9 puzzle that is being dug, and settles without a search whether it needs a given, which it
/// can more often than not. Each of its sets of digits, houses or places has nine bits.
class DigShortcuts {
 public:
  void reset(const Grid& puzzle, const Grid& solution) {
    position_ = positionOf(solution.digits.data());
    houses_ = {};
    blankIn_ = {};
    SUDOKU_UNROLL(81)
    for (int cell = 0; cell < kCellCount; ++cell) {
      const std::size_t digit = solution.digits[cell];
      columnOf_[digit][cell / 9] = static_cast<std::uint8_t>(cell % 9);
      rowOf_[digit][cell % 9] = static_cast<std::uint8_t>(cell / 9);
    }
    if (puzzle == solution) return;
    for (int cell = 0; cell < kCellCount; ++cell) {
      if (puzzle.digits[cell] == kBlank) toggle(cell, solution.digits[cell]);
    }
  }

  const BitPosition& position() const { return position_; }

  /// Takes a given away, or puts it back.
  [[gnu::always_inline]] void toggle(std::size_t cell, Digit digit) {
    const Place& place = kPlaces[cell];
    const std::uint32_t missing = 1U << (digit + 15);
    houses_[place.row] ^= missing | place.bitInRow;
    houses_[9 + place.column] ^= missing | place.bitInColumn;
    houses_[18 + place.box] ^= missing | place.bitInBox;
    blankIn_[digit] ^= place.houses;
    position_.toggleGiven(place.box, place.inBox, digit);
  }

  /// Whether the givens leave a blank no other digit.
  [[gnu::always_inline]] bool isNakedSingle(std::size_t cell) const {
    return otherDigitsOf(kPlaces[cell]) == 0;
  }

  /// Whether the givens make a blank a naked or a hidden single.
  [[gnu::always_inline]] bool isImplied(std::size_t cell, Digit digit) const {
    const Place& place = kPlaces[cell];
    const unsigned row = houses_[place.row];
    const unsigned column = houses_[9 + place.column];
    // The houses that lack the digit, and then the places that those leave it.
    const unsigned rows = blankIn_[digit];
    const unsigned columns = rows >> 9;
    const unsigned boxes = rows >> 18;
    const unsigned inRow = row & columns & kTriads[boxes >> place.top & 7];
    const unsigned inColumn = column & rows & (boxes >> place.stack & 0111) * 7;
    // One test for all four, since no branch could be predicted.
    return std::min({inRow ^ place.bitInRow, inColumn ^ place.bitInColumn,
                     placesInBox(place, digit) ^ place.bitInBox, otherDigitsOf(place)}) == 0;
  }

  /// Where else in its box a blank's digit may be.
  [[gnu::always_inline]] Assumption::Place elsewhere(std::size_t cell, Digit digit) const {
    using enum Assumption::Place;
    static constexpr std::array kByTriads = {InOtherRow, InOtherColumn, InOtherRow, Elsewhere};
    const Place& place = kPlaces[cell];
    const unsigned places = placesInBox(place, digit);
    return kByTriads[((places & place.restOfRow) != 0 ? 1 : 0) +
                     ((places & place.restOfColumn) != 0 ? 2 : 0)];
  }

  /// Whether a blank is a corner of four blanks in two boxes, whose two digits could swap places.
  [[gnu::always_inline]] bool isInRectangle(std::size_t cell, const Digit* solution) const {
    const Place& place = kPlaces[cell];
    const std::size_t own = solution[cell];
    // A rectangle's fault is zero if its far corners match, and neither line is given either digit.
    std::uint32_t leastFault = 1;
    for (const auto [row, neighbour, rows] : place.otherRows) {
      const std::size_t other = solution[neighbour];
      leastFault = std::min(leastFault, (columnOf_[other][place.row] ^ columnOf_[own][row]) |
                                            (rows & ~(blankIn_[own] & blankIn_[other])));
    }
    for (const auto [column, neighbour, columns] : place.otherColumns) {
      const std::size_t other = solution[neighbour];
      leastFault = std::min(leastFault, (rowOf_[other][place.column] ^ rowOf_[own][column]) |
                                            (columns & ~((blankIn_[own] & blankIn_[other]) >> 9)));
    }
    return leastFault == 0;
  }

 private:
  /// Three bits for each of three.
  static constexpr std::array<std::uint16_t, 8> kTriads = {0, 07, 070, 077, 0700, 0707, 0770, 0777};

  /// Another row of a cell's band, or column of its stack.
  struct OtherLine {
    std::uint8_t line;
    /// The cell of the same triad in it.
    std::uint8_t neighbour;
    std::uint16_t bothLines;
  };
  struct Place {
    /// Its row, its column and its box, as in `blankIn_`.
    std::uint32_t houses;
    std::uint16_t bitInRow;
    std::uint16_t bitInColumn;
    std::uint16_t bitInBox;
    /// The other places of its two triads, in the box.
    std::uint16_t restOfRow;
    std::uint16_t restOfColumn;
    std::uint8_t row;
    std::uint8_t column;
    std::uint8_t box;
    std::uint8_t inBox;
    /// The first row of its band.
    std::uint8_t top;
    std::uint8_t stack;
    /// Of its band, and of its stack.
    std::array<OtherLine, 2> otherRows;
    std::array<OtherLine, 2> otherColumns;
  };
  static constexpr auto kPlaces = [] {
    const auto small = [](int number) { return static_cast<std::uint8_t>(number); };
    const auto set = [](int bits) { return static_cast<std::uint16_t>(bits); };
    const auto others = [&](Cell cell, int line, int stride) {
      std::array<OtherLine, 2> lines{};
      for (const int i : {0, 1}) {
        const int other = line / 3 * 3 + (line + 1 + i) % 3;
        lines[i] = {small(other), small(cell.index() + (other - line) * stride), set(1 << line | 1 << other)};
      }
      return lines;
    };
    std::array<Place, kCellCount> places{};
    for (const Cell cell : kCells) {
      const int row = cell.row();
      const int column = cell.column();
      const int inBox = row % 3 * 3 + column % 3;
      places[cell.index()] = {1U << row | 1U << (9 + column) | 1U << (18 + cell.box()),
                              set(1 << column),
                              set(1 << row),
                              set(1 << inBox),
                              set(07 << row % 3 * 3 ^ 1 << inBox),
                              set(0111 << column % 3 ^ 1 << inBox),
                              small(row),
                              small(column),
                              small(cell.box()),
                              small(inBox),
                              small(row / 3 * 3),
                              small(column / 3),
                              others(cell, row, 9),
                              others(cell, column, 1)};
    }
    return places;
  }();

  /// A blank's candidates but one.
  [[gnu::always_inline]] unsigned otherDigitsOf(const Place& place) const {
    const unsigned digits = (houses_[place.row] & houses_[9 + place.column] & houses_[18 + place.box]) >> 16;
    return digits & (digits - 1);
  }

  [[gnu::always_inline]] unsigned placesInBox(const Place& place, Digit digit) const {
    const unsigned lacking = blankIn_[digit];
    return houses_[18 + place.box] & kTriads[lacking >> place.top & 7] &
           (lacking >> 9 >> 3 * place.stack & 7) * 0111;
  }

  BitPosition position_{};
  /// For each row, column and box: its blank places, and from bit 16 on the digits that it is not given.
  std::array<std::uint32_t, 27> houses_{};
  /// For each digit: the rows, then the columns, and then the boxes in which it is not given.
  std::array<std::uint32_t, 10> blankIn_{};
  /// Where each digit stands in the solution, in each row and in each column.
  std::array<std::array<std::uint8_t, 9>, 10> columnOf_{};
  std::array<std::array<std::uint8_t, 9>, 10> rowOf_{};
};

}  // namespace sudoku
