#pragma once

#include "engine/constraints/classic.hpp"
#include "engine/constraints/sum_pruners.hpp"
#include "engine/rules/mark_layout.hpp"

namespace sudoku {

class RenbanRule final : public Rule {
 public:
  RenbanRule()
      : Rule({.name = "renban",
              .meaning = "A purple line (R) holds consecutive digits in any order, none twice.",
              .noun = "renban line",
              .cells = {2, 18},
              .mayRevisit = true,
              .fPuzzlesKey = "renban",
              .generatedAs = "renban"}) {}

  std::string findNonsense(const Mark& mark) const override {
    const std::string nonsense = Rule::findNonsense(mark);
    return nonsense.empty() && setOf(mark.cells).size() > 9 ? "has more than the 9 cells that can differ"
                                                            : nonsense;
  }

  CellSet findConflicts(const Mark& mark, const Grid& grid) const override {
    const CellSet cells = setOf(mark.cells);
    return fitsRun(digitsIn(grid, cells), cells.size()) ? findRepeats(grid, cells) : filledOf(grid, cells);
  }

  bool declare(const Mark& mark, Constraints& constraints) const override {
    const CellSet cells = setOf(mark.cells);
    constraints.addExclusion(cells);
    constraints.addPruning([cells](const Constraints& all) {
      std::vector<DigitSet> runs;
      for (int last = cells.size(); last <= 9; ++last)
        runs.push_back(DigitSet::between(last - cells.size() + 1, last));
      return makeCombinationPruner(cells, runs, all);
    });
    return true;
  }

  std::string state(const Mark& mark, const CellNamer& name) const override {
    return listInWords(setOf(mark.cells), name) + " must be consecutive digits in any order, none twice";
  }

  Figures draw(const Mark& mark) const override {
    return {LineFigure{.cells = mark.cells, .tint = LineFigure::Tint::Purple, .label = "R"}};
  }

  void generate(MarkLayout& layout) const override {
    layout.addLines(*this, 44, {3, 6}, [](std::span<const Digit> digits, int length) {
      DigitSet held;
      for (const Digit digit : digits) held |= DigitSet::of(digit);
      return held.size() == std::ssize(digits) && fitsRun(held, length);
    });
  }

 private:
  static bool fitsRun(DigitSet digits, int length) {
    return digits.empty() || digits.highest() - digits.lowest() < length;
  }
};

}  // namespace sudoku
