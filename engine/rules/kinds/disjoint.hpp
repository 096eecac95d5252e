#pragma once

#include "engine/rules/families.hpp"

namespace sudoku {

/// Cells at the same place in their boxes differ. They make the houses P1 to P9.
class DisjointRule final : public DistinctRule {
 public:
  DisjointRule() : DistinctRule({.name = "disjoint", .fPuzzlesKey = "disjointgroups"}, places(), 'P') {}

 private:
  static std::vector<CellSet> places() {
    std::vector<CellSet> groups(9);
    for (const Cell cell : kCells) groups[cell.row() % 3 * 3 + cell.column() % 3].insert(cell);
    return groups;
  }
};

}  // namespace sudoku
