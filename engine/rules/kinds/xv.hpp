#pragma once

#include "engine/rules/unmarked_sides.hpp"

namespace sudoku {

class XvRule final : public PairRule {
 public:
  struct Numeral {
    std::string_view name;
    std::string_view meaning;
    std::string_view letter;
    std::string_view demand;
    int sum;
  };
  static constexpr Numeral kX{"x", "The two digits at an X add up to 10.", "X", "must add up to 10", 10};
  static constexpr Numeral kV{"v", "The two digits at a V add up to 5.", "V", "must add up to 5", 5};

  explicit XvRule(const Numeral& numeral)
      : PairRule({.name = numeral.name,
                  .meaning = numeral.meaning,
                  .title = "XV",
                  .noun = numeral.letter,
                  .demand = numeral.demand,
                  .cells = {2, 2},
                  .fPuzzlesKey = "xv",
                  .generatedAs = "xv"}),
        numeral_(numeral) {}

  Figures draw(const Mark& mark) const override {
    return {BadgeFigure{mark.cells, BadgeFigure::Style::Bare, std::string(numeral_.letter)}};
  }
  void generate(Sketch& sketch) const override { sketch.addSigns(*this, 14); }

  std::optional<MarkList> translate(const FPuzzlesClue& clue) const override {
    if (clue.label != numeral_.letter && clue.label != numeral_.name) return std::nullopt;
    return Rule::translate({clue.key, clue.cells});
  }

 protected:
  bool allows(int first, int second, const Mark& /*mark*/) const override {
    return first + second == numeral_.sum;
  }

 private:
  Numeral numeral_;
};

class AllXvRule final : public UnmarkedSidesRule {
 public:
  AllXvRule()
      : UnmarkedSidesRule(
            {.name = "all-xv",
             .meaning = "Every X and V is shown: digits side by side without one add up to neither 10 nor 5.",
             .title = "XV (all signs)",
             .noun = "no X or V",
             .demand = "may add up to neither 10 nor 5",
             .fPuzzlesKey = "negative xv",
             .generatedAs = "xv"},
            {"x", "v"}, {"x", "v"}) {}

 protected:
  bool allows(int first, int second, const Mark& /*mark*/) const override {
    return first + second != XvRule::kX.sum && first + second != XvRule::kV.sum;
  }
};

}  // namespace sudoku
