#pragma once

#include "engine/rules/families.hpp"

namespace sudoku {

/// Its houses are P1 to P9.
class DisjointRule final : public DistinctRule {
 public:
  DisjointRule()
      : DistinctRule({.name = "disjoint",
                      .meaning = "Cells at the same place in their boxes hold different digits.",
                      .title = "Disjoint Groups",
                      .fPuzzlesKey = "disjointgroups"},
                     places(), 'P') {}

 private:
  static std::vector<CellSet> places() {
    std::vector<CellSet> groups(9);
    for (const Cell cell : kCells) groups[cell.row() % 3 * 3 + cell.column() % 3].insert(cell);
    return groups;
  }
};

}  // namespace sudoku
