#pragma once

#include <span>
#include <vector>

#include "engine/core/tables.hpp"

namespace sudoku {

struct CellPair {
  Cell first;
  Cell second;
};

/// A move in rows and columns.
struct Offset {
  int down = 0;
  int across = 0;

  constexpr int squaredLength() const { return down * down + across * across; }
  constexpr bool operator==(const Offset&) const = default;
};

constexpr Offset offsetOf(Cell from, Cell to) { return {to.row() - from.row(), to.column() - from.column()}; }
constexpr bool isInGrid(int row, int column) { return row >= 0 && row < 9 && column >= 0 && column < 9; }

/// The squared lengths of three moves.
inline constexpr int kSideStep = 1;
inline constexpr int kCornerStep = 2;
inline constexpr int kKnightStep = 5;

template <int kSquaredLength>
inline constexpr PerCell<CellSet> kCellsAt = [] {
  PerCell<CellSet> reached{};
  for (const Cell cell : kCells)
    reached[cell] =
        CellSet::where([&](Cell other) { return offsetOf(cell, other).squaredLength() == kSquaredLength; });
  return reached;
}();

/// Every two cells that are so far apart, the earlier first.
template <int kSquaredLength>
std::vector<CellPair> pairsAt() {
  std::vector<CellPair> pairs;
  for (const Cell cell : kCells) {
    for (const Cell other : kCellsAt<kSquaredLength>[cell]) {
      if (cell < other) pairs.push_back({cell, other});
    }
  }
  return pairs;
}

/// The other cells that share a side with one of `cells`.
constexpr CellSet around(CellSet cells) {
  CellSet touching;
  for (const Cell cell : cells) touching |= kCellsAt<kSideStep>[cell];
  return touching - cells;
}

constexpr bool isConnected(CellSet cells) {
  CellSet rest = cells.withoutFirst();
  for (CellSet front = cells - rest; !front.empty(); rest -= front) front = around(front) & rest;
  return rest.empty();
}

constexpr CellSet setOf(std::span<const Cell> cells) {
  CellSet set;
  for (const Cell cell : cells) set.insert(cell);
  return set;
}

inline std::vector<Cell> listOf(CellSet cells) { return {cells.begin(), CellSet::end()}; }

}  // namespace sudoku
