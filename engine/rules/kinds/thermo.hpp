#pragma once

#include "engine/rules/families.hpp"
#include "engine/rules/mark_layout.hpp"

namespace sudoku {

class ThermoRule final : public PairRule {
 public:
  ThermoRule()
      : PairRule({.name = "thermo",
                  .meaning = "The digits on a thermometer rise strictly from its bulb.",
                  .noun = "thermometer",
                  .demand = "must rise in that order",
                  .cells = {2, 9},
                  .fPuzzlesKey = "thermometer",
                  .generatedAs = "thermo"}) {}

  bool declare(const Mark& mark, Constraints& constraints) const override {
    constraints.addExclusion(setOf(mark.cells));
    return PairRule::declare(mark, constraints);
  }

  Figures draw(const Mark& mark) const override {
    return {LineFigure{.cells = mark.cells, .start = LineFigure::Tip::Bulb}};
  }

  void generate(MarkLayout& layout) const override {
    layout.addLines(*this, 38, {3, 7}, [](std::span<const Digit> digits, int length) {
      const bool rises = digits.size() < 2 || digits.end()[-2] < digits.back();
      return rises && digits.back() + length - std::ssize(digits) <= 9;
    });
  }

 protected:
  bool allows(int first, int second, const Mark& /*mark*/) const override { return first < second; }
};

}  // namespace sudoku
