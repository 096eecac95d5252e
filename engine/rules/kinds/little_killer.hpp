#pragma once

#include "engine/rules/families.hpp"

namespace sudoku {

/// Its cells are usually a diagonal, but may be any.
class LittleKillerRule final : public SumRule {
 public:
  LittleKillerRule()
      : SumRule({.name = "little-killer",
                 .meaning = "The digits on the diagonal that an arrow outside the grid points along add up "
                            "to its number, and may repeat.",
                 .title = "Little Killer",
                 .noun = "little killer",
                 .cells = {1, Sum::kMostTerms},
                 .valueCount = {1, 1},
                 .values = {1, kLargestSum},
                 .fPuzzlesKey = "littlekillersum"}) {}

  Figures draw(const Mark& mark) const override {
    const Cell first = mark.cells[0];
    // A lone cell lies in a corner, and the arrow passes it by.
    const Offset step = mark.cells.size() > 1
                            ? offsetOf(first, mark.cells[1])
                            : Offset{first.row() == 0 ? 1 : -1, first.column() == 0 ? -1 : 1};
    if (step.squaredLength() != kCornerStep) return {};
    return {MarginFigure{mark.cells, std::to_string(mark.values[0]), step}};
  }

 protected:
  std::vector<Sum> sumsOf(const Mark& mark) const override {
    return {{setOf(mark.cells), {}, mark.values[0]}};
  }
};

}  // namespace sudoku
