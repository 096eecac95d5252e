#pragma once

#include "engine/rules/families.hpp"
#include "engine/rules/mark_layout.hpp"

namespace sudoku {

/// The first of its two cells is the greater.
class GreaterRule final : public PairRule {
 public:
  GreaterRule()
      : PairRule({.name = "greater",
                  .meaning = "A sign between two cells points at the smaller digit.",
                  .title = "Greater Than",
                  .noun = "sign",
                  .cells = {2, 2},
                  .generatedAs = "greater"}) {}

  std::string state(const Mark& mark, const CellNamer& name) const override {
    return name(mark.cells[0]) + " must be greater than " + name(mark.cells[1]);
  }

  Figures draw(const Mark& mark) const override {
    return {BadgeFigure{mark.cells, BadgeFigure::Style::Pointer}};
  }

  /// Alone, it has a sign on every side within a box, as such puzzles usually do.
  void generate(MarkLayout& layout) const override {
    if (!layout.hasOneKind()) return layout.addSigns(*this, 40);
    for (const CellPair side : pairsAt<kSideStep>()) {
      if (side.first.box() == side.second.box()) layout.addSign(*this, side);
    }
  }

  /// A maximum is greater than each neighbour that is none itself, and a minimum less.
  std::optional<MarkList> translate(const FPuzzlesClue& clue) const override {
    if (clue.key != "maximum" && clue.key != "minimum") return std::nullopt;
    MarkList marks;
    for (const Cell cell : clue.cells) {
      for (const Cell other : around({cell}) - clue.cellsOfKey)
        marks.push_back(
            {name(), clue.key == "maximum" ? std::vector{cell, other} : std::vector{other, cell}});
    }
    return marks;
  }

 protected:
  bool allows(int first, int second, const Mark& /*mark*/) const override { return first > second; }
};

}  // namespace sudoku
