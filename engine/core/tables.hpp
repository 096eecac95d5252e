#pragma once

#include <array>

#include "sudoku/grid.hpp"

namespace sudoku {

/// One value for each cell.
template <class Value>
struct PerCell : std::array<Value, kCellCount> {
  constexpr const Value& operator[](Cell cell) const { return this->data()[cell.index()]; }
  constexpr Value& operator[](Cell cell) { return this->data()[cell.index()]; }
};

/// One value for each digit from 1 to 9.
template <class Value>
struct PerDigit : std::array<Value, 9> {
  constexpr const Value& operator[](Digit digit) const { return this->data()[digit - 1]; }
  constexpr Value& operator[](Digit digit) { return this->data()[digit - 1]; }
};

inline constexpr std::array<Cell, kCellCount> kCells = [] {
  std::array<Cell, kCellCount> cells;
  for (int index = 0; index < kCellCount; ++index) cells[index] = Cell(index);
  return cells;
}();

inline constexpr std::array<Digit, 9> kDigits = {1, 2, 3, 4, 5, 6, 7, 8, 9};

/// The nine houses into which `houseOf` sorts the cells.
constexpr std::array<CellSet, 9> housesBy(int (Cell::*houseOf)() const) {
  std::array<CellSet, 9> houses;
  for (const Cell cell : kCells) houses[(cell.*houseOf)()].insert(cell);
  return houses;
}

inline constexpr std::array<CellSet, 9> kRows = housesBy(&Cell::row);
inline constexpr std::array<CellSet, 9> kColumns = housesBy(&Cell::column);
inline constexpr std::array<CellSet, 9> kBoxes = housesBy(&Cell::box);

/// What the sets of all `cells` have in common.
constexpr CellSet commonTo(const PerCell<CellSet>& sets, CellSet cells) {
  CellSet common = CellSet::all();
  for (const Cell cell : cells) common &= sets[cell];
  return common;
}

/// The 20 cells that share a row, a column or a box with each cell.
inline constexpr PerCell<CellSet> kClassicPeers = [] {
  PerCell<CellSet> peers{};
  for (const Cell cell : kCells) {
    peers[cell] = (kRows[cell.row()] | kColumns[cell.column()] | kBoxes[cell.box()]) - CellSet{cell};
  }
  return peers;
}();

}  // namespace sudoku
