#include "engine/rules/distinct.hpp"

#include <cstdlib>

#include "engine/core/digit_set.hpp"
#include "engine/rules/constraints.hpp"

namespace sudoku {

CellSet findRepeats(const Grid& grid, CellSet group) {
  DigitSet seen;
  DigitSet repeated;
  for (const Cell cell : group) {
    repeated |= seen & DigitSet::of(grid[cell]);
    seen |= DigitSet::of(grid[cell]);
  }
  CellSet repeats;
  if (repeated.empty()) return repeats;
  for (const Cell cell : group) {
    if (repeated.contains(grid[cell])) repeats.insert(cell);
  }
  return repeats;
}

CellSet DistinctValidator::findConflicts(const Grid& grid) const {
  CellSet conflicts;
  for (const CellSet group : groups_) conflicts |= findRepeats(grid, group);
  return conflicts;
}

bool DistinctValidator::declare(Constraints& constraints) const {
  int number = firstNumber_;
  for (const CellSet group : groups_) {
    if (group.size() == 9) {
      constraints.addHouse({houseLetter_ + std::to_string(number++), group});
    } else {
      constraints.addExclusion(group);
    }
  }
  return true;
}

std::vector<CellSet> pairsApart(int rows, int columns) {
  std::vector<CellSet> pairs;
  for (const Cell first : kCells) {
    for (const Cell second : kCells) {
      const int down = std::abs(first.row() - second.row());
      const int across = std::abs(first.column() - second.column());
      if (first < second && ((down == rows && across == columns) || (down == columns && across == rows))) {
        pairs.push_back({first, second});
      }
    }
  }
  return pairs;
}

}  // namespace sudoku
