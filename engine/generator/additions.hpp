#pragma once

#include "engine/solver/searcher.hpp"

namespace sudoku {

/// Which one more given would leave a puzzle with exactly one solution?
struct AdditionTask {
  Grid puzzle;
  /// The blanks in which it may go.
  CellSet cells;
  /// The answer, in those cells.
  Candidates sole{};
  /// Digits that several solutions have: in those cells all of them, and elsewhere some.
  Candidates shared{};
  bool gaveUp = false;

  DigitSet possible(Cell cell) const { return sole[cell] | shared[cell]; }
};

void findAdditions(std::span<AdditionTask> tasks, Searcher& searcher);

/// Calls `visit(puzzle, cell)` for each answer in `cells`.
template <class Visit>
void forEachAddition(const AdditionTask& task, CellSet cells, Visit visit) {
  Grid puzzle = task.puzzle;
  for (const Cell cell : cells& task.cells) {
    for (const Digit digit : task.sole[cell]) {
      puzzle[cell] = digit;
      visit(puzzle, cell);
    }
    puzzle[cell] = kBlank;
  }
}

}  // namespace sudoku
