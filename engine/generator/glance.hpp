#pragma once

#include "engine/core/tables.hpp"

namespace sudoku {

/// Settles without a search whether a classic puzzle needs one of its givens, which it can about half the
/// time.
class Glance {
 public:
  void reset(const Grid& solution) {
    solution_ = &solution;
    places_ = {};
    for (const Cell cell : kCells) {
      const Digit digit = solution[cell];
      places_[digit].insert(cell);
    }
  }

  /// Whether the other givens make `cell` a naked or a hidden single.
  bool isImplied(Cell cell, CellSet givens) const {
    const CellSet seen = givens & kClassicPeers[cell];
    int digitsSeen = 0;
    for (const CellSet places : places_) digitsSeen += places.meets(seen) ? 1 : 0;
    if (digitsSeen == 8) return true;

    CellSet closed = givens;
    for (const Cell twin : (places_[(*solution_)[cell]] & givens) - CellSet{cell})
      closed |= kClassicPeers[twin];
    return closed.contains(kBoxes[cell.box()]) || closed.contains(kRows[cell.row()]) ||
           closed.contains(kColumns[cell.column()]);
  }

  /// Whether, without `cell`, its digit and another could swap places in a group of blanks.
  bool isNeeded(Cell cell, CellSet givens) const {
    const Digit own = (*solution_)[cell];
    const CellSet others = givens - CellSet{cell};
    const CellSet seen = others & kClassicPeers[cell];
    for (const Digit other : kDigits) {
      if (other != own && !places_[other].meets(seen) && canSwap(cell, own, other, others)) return true;
    }
    return false;
  }

 private:
  /// A swap in one cell forces one in the other digit's cell of the same row, column and box.
  bool canSwap(Cell start, Digit own, Digit other, CellSet givens) const {
    const CellSet both = places_[own] | places_[other];
    CellSet group{start};
    for (CellSet front = group; !front.empty(); group |= front) {
      CellSet reached;
      for (const Cell cell : front) reached |= kClassicPeers[cell];
      front = (reached & both) - group;
      if (front.meets(givens)) return false;
    }
    return true;
  }

  PerDigit<CellSet> places_{};
  const Grid* solution_ = nullptr;
};

}  // namespace sudoku
