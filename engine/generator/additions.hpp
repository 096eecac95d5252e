#pragma once

#include "engine/solver/searcher.hpp"

namespace sudoku {

/// Which one more given would leave a puzzle with exactly one solution?
struct AdditionTask {
  Grid puzzle;
  /// The blanks in which it may go.
  CellSet cells;
  /// Gives up on a very loose puzzle. That takes the longest, and seldom has an answer.
  bool isHasty = false;
  /// The answer, in those cells.
  Candidates sole{};
  /// Digits that several solutions have: in those cells all of them, and elsewhere some.
  Candidates shared{};
  bool gaveUp = false;

  Grid with(Candidate given) const {
    Grid more = puzzle;
    more[given.cell] = given.digit;
    return more;
  }
  DigitSet possible(Cell cell) const { return sole[cell] | shared[cell]; }
};

void findAdditions(std::span<AdditionTask> tasks, Searcher& searcher);

/// Calls `visit(given)` for each answer in `cells`.
template <class Visit>
void forEachAddition(const AdditionTask& task, CellSet cells, Visit visit) {
  // Few cells have any, so they are found without a branch.
  std::array<std::uint8_t, kCellCount> found;
  std::size_t count = 0;
  for (std::uint8_t cell = 0; cell < kCellCount; ++cell) {
    found[count] = cell;
    count += task.sole.bits[cell] != 0 ? 1 : 0;
  }
  for (const std::uint8_t index : std::span(found).first(count)) {
    if (!(cells & task.cells).contains(Cell(index))) continue;
    for (const Digit digit : task.sole[Cell(index)]) visit(Candidate{Cell(index), digit});
  }
}

}  // namespace sudoku
