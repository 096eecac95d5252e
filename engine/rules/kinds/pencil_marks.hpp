#pragma once

#include "engine/rules/families.hpp"

namespace sudoku {

/// Each cell with pencil marks is a mark, with those as its values.
class PencilMarksRule final : public RestrictionRule {
 public:
  PencilMarksRule()
      : RestrictionRule({.name = "pencil-marks",
                         .meaning = "A cell with small digits holds one of them.",
                         .title = "Pencil Marks",
                         .noun = "pencil marks",
                         .member = "puzzle"}) {}

  MarkList marksIn(const RuleSet& rules) const override {
    if (!rules.pencilMarks) return {};
    // The first has no cells, and shows that the rule is in use even if it forbids nothing.
    MarkList marks = {{name()}};
    for (const Cell cell : kCells) {
      const DigitSet digits = DigitSet::all() & DigitSet::fromBits((*rules.pencilMarks)[cell.index()]);
      if (digits == DigitSet::all()) continue;
      marks.push_back({name(), {cell}});
      for (const Digit digit : digits) marks.back().values.push_back(digit);
    }
    return marks;
  }

  std::string state(const Mark& mark, const CellNamer& name) const override {
    return name(mark.cells[0]) + " must be " + (mark.values.empty() ? "no digit" : anyOf(allowedBy(mark)));
  }

  Figures draw(const Mark& mark) const override {
    return mark.cells.empty() ? Figures() : Figures{NotesFigure{mark.cells[0], allowedBy(mark)}};
  }

 protected:
  DigitSet allowedBy(const Mark& mark) const override {
    DigitSet digits;
    for (const int value : mark.values) digits |= DigitSet::of(static_cast<Digit>(value));
    return digits;
  }
};

}  // namespace sudoku
