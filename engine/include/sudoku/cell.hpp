#pragma once

#include <bit>
#include <compare>
#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <iterator>
#include <string>

namespace sudoku {

inline constexpr int kCellCount = 81;

/// One of the 81 cells, in reading order. Rows, columns and boxes count from 0.
class Cell {
 public:
  constexpr Cell() = default;
  constexpr explicit Cell(int index) : index_(static_cast<std::uint8_t>(index)) {}
  constexpr Cell(int row, int column) : Cell(row * 9 + column) {}

  constexpr int index() const { return index_; }
  constexpr int row() const { return index_ / 9; }
  constexpr int column() const { return index_ % 9; }
  constexpr int box() const { return index_ / 27 * 3 + column() / 3; }

  /// The usual notation, which counts from 1: "r3c1".
  std::string name() const {
    return {'r', static_cast<char>('1' + row()), 'c', static_cast<char>('1' + column())};
  }

  constexpr auto operator<=>(const Cell&) const = default;

 private:
  std::uint8_t index_ = 0;
};

/// A set of cells. It iterates in reading order.
class CellSet {
 public:
  class Iterator;

  constexpr CellSet() = default;
  constexpr CellSet(std::initializer_list<Cell> cells) {
    for (const Cell cell : cells) insert(cell);
  }

  static constexpr CellSet all() { return CellSet((Bits{1} << kCellCount) - 1); }

  /// Cells 0 to 63 from the bits of `low`, and 64 to 80 from those of `high`.
  static constexpr CellSet fromWords(std::uint64_t low, std::uint64_t high) {
    return CellSet(Bits{high} << 64 | low) & all();
  }

  /// The cells for which `test(cell)` holds.
  template <class Test>
  static constexpr CellSet where(Test test) {
    CellSet cells;
    for (int index = 0; index < kCellCount; ++index) {
      if (test(Cell(index))) cells.insert(Cell(index));
    }
    return cells;
  }

  constexpr bool empty() const { return bits_ == 0; }
  constexpr bool hasSeveral() const { return (bits_ & (bits_ - 1)) != 0; }
  constexpr int size() const { return std::popcount(low()) + std::popcount(high()); }
  constexpr bool contains(Cell cell) const { return (bits_ >> cell.index() & 1) != 0; }
  constexpr bool contains(CellSet other) const { return (other - *this).empty(); }
  constexpr bool meets(CellSet other) const { return (bits_ & other.bits_) != 0; }

  /// The set must not be empty.
  constexpr Cell first() const {
    return Cell(low() != 0 ? std::countr_zero(low()) : 64 + std::countr_zero(high()));
  }
  constexpr CellSet withoutFirst() const { return CellSet(bits_ & (bits_ - 1)); }

  constexpr void insert(Cell cell) { bits_ |= Bits{1} << cell.index(); }
  constexpr void erase(Cell cell) { bits_ &= ~(Bits{1} << cell.index()); }

  constexpr CellSet operator|(CellSet other) const { return CellSet(bits_ | other.bits_); }
  constexpr CellSet operator&(CellSet other) const { return CellSet(bits_ & other.bits_); }
  constexpr CellSet operator-(CellSet other) const { return CellSet(bits_ & ~other.bits_); }
  constexpr CellSet& operator|=(CellSet other) { return *this = *this | other; }
  constexpr CellSet& operator&=(CellSet other) { return *this = *this & other; }
  constexpr CellSet& operator-=(CellSet other) { return *this = *this - other; }
  constexpr bool operator==(const CellSet&) const = default;

  constexpr Iterator begin() const;
  static constexpr Iterator end();

 private:
  __extension__ using Bits = unsigned __int128;

  constexpr explicit CellSet(Bits bits) : bits_(bits) {}
  constexpr std::uint64_t low() const { return static_cast<std::uint64_t>(bits_); }
  constexpr std::uint64_t high() const { return static_cast<std::uint64_t>(bits_ >> 64); }

  Bits bits_ = 0;
};

class CellSet::Iterator {
 public:
  using iterator_category = std::input_iterator_tag;
  using value_type = Cell;
  using difference_type = std::ptrdiff_t;
  using pointer = void;
  using reference = Cell;

  constexpr Iterator() = default;
  constexpr explicit Iterator(CellSet rest) : rest_(rest) {}
  constexpr Cell operator*() const { return rest_.first(); }
  constexpr Iterator& operator++() {
    rest_ = rest_.withoutFirst();
    return *this;
  }
  constexpr Iterator operator++(int) {
    const Iterator before = *this;
    ++*this;
    return before;
  }
  constexpr bool operator==(const Iterator&) const = default;

 private:
  CellSet rest_;
};

constexpr CellSet::Iterator CellSet::begin() const { return Iterator(*this); }
constexpr CellSet::Iterator CellSet::end() { return {}; }

}  // namespace sudoku
