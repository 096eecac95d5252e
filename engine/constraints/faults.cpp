#include "engine/constraints/faults.hpp"

#include <bitset>

namespace sudoku {
namespace {

template <class Test>
void addFault(std::string& faults, const std::string& name, Shape shape, Test isWrong) {
  std::string cells;
  for (int cell = 0; cell < shape.cellCount(); ++cell) {
    if (isWrong(cell)) cells += ' ' + nameOfCell(shape, cell);
  }
  if (!cells.empty()) faults.append(faults.empty() ? "" : "; ").append(name).append(cells);
}

std::bitset<Shape::kMostCells> findRepeatsIn(GridView grid, int kind) {
  const Shape shape = grid.shape();
  std::bitset<Shape::kMostCells> repeats;
  for (int house = 0; house < shape.side(); ++house) {
    std::array<int, Shape::kMostSide + 1> counts{};
    for (int place = 0; place < shape.side(); ++place) ++counts[grid[cellInHouse(shape, kind, house, place)]];
    for (int place = 0; place < shape.side(); ++place) {
      const int cell = cellInHouse(shape, kind, house, place);
      repeats[cell] = grid[cell] != kBlank && counts[grid[cell]] > 1;
    }
  }
  return repeats;
}

std::string describeBroken(const Conflicts& conflicts, std::string_view prefix) {
  std::string faults;
  for (const Conflicts::BrokenRule& rule : conflicts.rules)
    addFault(faults, std::string(prefix) + rule.name, {},
             [&](int cell) { return rule.cells.contains(Cell(cell)); });
  return faults;
}

/// `describe` gives the rules that a grid breaks, each after a prefix.
template <class Describe>
std::string listFaults(GridView puzzle, GridView solution, Describe describe) {
  std::string faults = describe(puzzle, "");
  if (!solution) return faults;
  addFault(faults, "solution changes the givens", puzzle.shape(), [&](int cell) {
    return puzzle[cell] != kBlank && solution[cell] != kBlank && puzzle[cell] != solution[cell];
  });
  addFault(faults, "solution leaves blank", puzzle.shape(),
           [&](int cell) { return solution[cell] == kBlank; });
  const std::string broken = describe(solution, "solution breaks ");
  return faults + (faults.empty() || broken.empty() ? "" : "; ") + broken;
}

}  // namespace

bool keepsGivens(GridView grid, GridView puzzle) {
  const auto keeps = [&](int cells) {
    Digit changed = 0;
    for (int cell = 0; cell < cells; ++cell) changed |= puzzle[cell] == grid[cell] ? kBlank : puzzle[cell];
    return changed == 0;
  };
  // With a constant size it is done in vectors.
  return grid.size() == puzzle.size() &&
         (puzzle.shape().isClassic() ? keeps(kCellCount) : keeps(puzzle.size()));
}

bool hasNoRepeats(GridView grid) {
  const Shape shape = grid.shape();
  std::array<unsigned, Shape::kMostSide> columns{};
  std::array<unsigned, Shape::kMostSide> boxes{};
  unsigned repeated = 0;
  const Digit* next = grid.begin();
  for (int row = 0; row < shape.side(); ++row) {
    if (row % shape.boxHeight() == 0) boxes = {};
    unsigned inRow = 0;
    for (int box = 0, column = 0; box < shape.boxHeight(); ++box) {
      for (int i = 0; i < shape.boxWidth(); ++i, ++column) {
        const unsigned digit = 1U << *next++ >> 1;
        repeated |= digit & (inRow | columns[column] | boxes[box]);
        inRow |= digit;
        columns[column] |= digit;
        boxes[box] |= digit;
      }
    }
  }
  return repeated == 0;
}

std::string describeRepeats(GridView grid, std::string_view prefix) {
  if (hasNoRepeats(grid)) return {};
  std::string faults;
  int kind = 0;
  for (const char* name : {"row", "column", "box"}) {
    const auto repeats = findRepeatsIn(grid, kind++);
    addFault(faults, std::string(prefix) + name, grid.shape(), [&](int cell) { return repeats[cell]; });
  }
  return faults;
}

std::string describeFaults(GridView puzzle, GridView solution) {
  return listFaults(puzzle, solution, describeRepeats);
}

std::string describeFaults(const Grid& puzzle, const Grid* solution, const ValidationEngine& engine) {
  return listFaults(puzzle, solution != nullptr ? GridView(*solution) : GridView(),
                    [&](GridView grid, std::string_view prefix) {
                      return describeBroken(engine.runAll(grid.classic()), prefix);
                    });
}

}  // namespace sudoku
