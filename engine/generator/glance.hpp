#pragma once

#include <bit>

#include "engine/core/digit_set.hpp"
#include "engine/core/tables.hpp"

namespace sudoku {

/// Settles without a search whether a classic puzzle needs one of its givens, which it can about two times in
/// three. Each of its sets has nine bits.
class Glance {
 public:
  void reset(const Grid& solution, CellSet givens) {
    solution_ = &solution;
    digitsIn_ = {{kFull, kFull, kFull}};
    housesWith_ = {{kFull, kFull, kFull}};
    blanksIn_ = {};
    for (int cell = 0; cell < kCellCount; ++cell) {
      const Place& place = kPlaces[cell];
      Path& path = paths_[solution.digits[cell] - 1];
      path.columnIn[place.houses[kRow]] = place.houses[kColumn];
      path.boxIn[place.houses[kRow]] = place.houses[kBox];
      path.rowInColumn[place.houses[kColumn]] = path.rowInBox[place.houses[kBox]] = bit(place.houses[kRow]);
    }
    for (const Cell cell : CellSet::all() - givens) toggle(cell);
  }

  /// Takes a given away, or puts it back.
  void toggle(Cell cell) {
    const Place& place = kPlaces[cell.index()];
    const int digit = (*solution_)[cell] - 1;
    for (const int kind : {kRow, kColumn, kBox}) {
      digitsIn_[kind][place.houses[kind]] ^= bit(digit);
      housesWith_[kind][digit] ^= bit(place.houses[kind]);
      blanksIn_[kind][place.houses[kind]] ^= bit(place.within[kind]);
    }
  }

  /// Whether the givens make a blank a naked or a hidden single.
  bool isImplied(Cell cell) const {
    const Place& place = kPlaces[cell.index()];
    const auto [row, column, box] = place.houses;
    const int digit = (*solution_)[cell] - 1;
    const unsigned rows = housesWith_[kRow][digit];
    const unsigned columns = housesWith_[kColumn][digit];
    const unsigned boxes = housesWith_[kBox][digit];
    const unsigned inRow = blanksIn_[kRow][row] & ~(columns | kTriads[boxes >> place.top & 7]);
    const unsigned inColumn = blanksIn_[kColumn][column] & ~(rows | (boxes >> place.stack & 0111) * 7);
    const unsigned inBox =
        blanksIn_[kBox][box] & ~(kTriads[rows >> place.top & 7] | (columns >> 3 * place.stack & 7) * 0111);
    // None of them is empty. One test for all four, since no branch could be predicted.
    const auto rest = [](unsigned set) { return set & (set - 1); };
    return std::min({rest(inRow), rest(inColumn), rest(inBox), rest(candidatesOf(place))}) == 0;
  }

  /// Whether a blank's digit and another could swap places in a group of blanks.
  bool isInDoubt(Cell cell) const {
    const Place& place = kPlaces[cell.index()];
    const int own = (*solution_)[cell] - 1;
    for (unsigned others = candidatesOf(place) ^ bit(own); others != 0; others &= others - 1) {
      if (canSwap(place.houses[kRow], own, std::countr_zero(others))) return true;
    }
    return false;
  }

 private:
  using Nine = std::array<std::uint16_t, 9>;
  static constexpr int kRow = 0;
  static constexpr int kColumn = 1;
  static constexpr int kBox = 2;
  static constexpr Nine kFull = {0777, 0777, 0777, 0777, 0777, 0777, 0777, 0777, 0777};
  /// Three bits for each of three.
  static constexpr std::array<std::uint16_t, 8> kTriads = {0, 07, 070, 077, 0700, 0707, 0770, 0777};

  struct Place {
    std::array<std::uint8_t, 3> houses;
    std::array<std::uint8_t, 3> within;
    /// The first row of its band.
    std::uint8_t top;
    std::uint8_t stack;
  };
  static constexpr auto kPlaces = [] {
    std::array<Place, kCellCount> places{};
    for (const Cell cell : kCells) {
      const auto small = [](int number) { return static_cast<std::uint8_t>(number); };
      const int row = cell.row();
      const int column = cell.column();
      places[cell.index()] = {{small(row), small(column), small(cell.box())},
                              {small(column), small(row), small(row % 3 * 3 + column % 3)},
                              small(row / 3 * 3),
                              small(column / 3)};
    }
    return places;
  }();

  /// Where one digit stands in the solution.
  struct Path {
    std::array<std::uint8_t, 9> columnIn;
    std::array<std::uint8_t, 9> boxIn;
    // As sets of one.
    Nine rowInColumn;
    Nine rowInBox;
  };

  /// On the oldest x86-64 a table is faster than a shift.
  static constexpr Nine kBits = {01, 02, 04, 010, 020, 040, 0100, 0200, 0400};
  static constexpr std::uint16_t bit(int index) { return kBits[index]; }

  unsigned candidatesOf(const Place& place) const {
    return 0777 ^ (digitsIn_[kRow][place.houses[kRow]] | digitsIn_[kColumn][place.houses[kColumn]] |
                   digitsIn_[kBox][place.houses[kBox]]);
  }

  /// A swap in one row forces one in the rows that have the other digit in the same column, and the same box.
  bool canSwap(int row, int own, int other) const {
    const unsigned fixed = housesWith_[kRow][own] | housesWith_[kRow][other];
    unsigned reached = bit(row);
    for (unsigned done = 0; done != reached && (reached & fixed) == 0;) {
      const unsigned open = reached ^ done;
      row = std::countr_zero(open);
      done |= open & -open;
      reached |= paths_[other].rowInColumn[paths_[own].columnIn[row]] |
                 paths_[other].rowInBox[paths_[own].boxIn[row]];
    }
    return (reached & fixed) == 0;
  }

  // Of the givens, for rows, columns and boxes.
  std::array<Nine, 3> digitsIn_{};
  std::array<Nine, 3> housesWith_{};
  std::array<Nine, 3> blanksIn_{};
  std::array<Path, 9> paths_{};
  const Grid* solution_ = nullptr;
};

}  // namespace sudoku
