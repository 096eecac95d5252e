#pragma once

#include <numeric>

#include "engine/rules/families.hpp"
#include "engine/rules/mark_layout.hpp"

namespace sudoku {

/// Its first cell is the circle.
class ArrowRule final : public SumRule {
 public:
  ArrowRule()
      : SumRule({.name = "arrow",
                 .meaning = "The digits along an arrow add up to the digit in its circle, and may repeat.",
                 .noun = "arrow",
                 .cells = {2, 10},
                 .fPuzzlesKey = "arrow",
                 .generatedAs = "arrow"}) {}

  Figures draw(const Mark& mark) const override {
    return {LineFigure{.cells = mark.cells,
                       .isThick = false,
                       .start = LineFigure::Tip::Ring,
                       .end = LineFigure::Tip::Arrowhead}};
  }

  void generate(MarkLayout& layout) const override {
    layout.addLines(*this, 38, {3, 5}, [](std::span<const Digit> digits, int length) {
      return std::accumulate(digits.begin() + 1, digits.end(), 0) + length - std::ssize(digits) <= digits[0];
    });
  }

  /// Not one whose sum has two digits, in a pill.
  std::optional<MarkList> translate(const FPuzzlesClue& clue) const override {
    if (clue.cells.size() != 1 || clue.line.empty() || clue.line[0] != clue.cells[0]) return std::nullopt;
    return Rule::translate(clue);
  }

 protected:
  std::vector<Sum> sumsOf(const Mark& mark) const override {
    return {{setOf(std::span(mark.cells).subspan(1)), {mark.cells[0]}, 0}};
  }
};

}  // namespace sudoku
