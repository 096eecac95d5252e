#pragma once

#include "engine/rules/families.hpp"

namespace sudoku {

/// The cells, usually a diagonal, add up to the value, and may repeat.
class LittleKillerRule final : public SumRule {
 public:
  LittleKillerRule()
      : SumRule({.name = "little-killer",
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
