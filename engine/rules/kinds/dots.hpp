#pragma once

#include <algorithm>

#include "engine/rules/unmarked_sides.hpp"

namespace sudoku {

constexpr bool fitWhiteDot(int first, int second) { return first - second == 1 || second - first == 1; }
constexpr bool fitBlackDot(int first, int second) { return first == 2 * second || second == 2 * first; }

class WhiteDotRule final : public PairRule {
 public:
  WhiteDotRule()
      : PairRule({.name = "white-dot",
                  .meaning = "The two digits at a white dot differ by 1.",
                  .title = "Kropki",
                  .noun = "white dot",
                  .demand = "must differ by 1",
                  .cells = {2, 2},
                  .fPuzzlesKey = "difference",
                  .generatedAs = "kropki"}) {}

  Figures draw(const Mark& mark) const override {
    return {BadgeFigure{mark.cells, BadgeFigure::Style::Hollow}};
  }
  void generate(Sketch& sketch) const override { sketch.addSigns(*this, 20); }

  std::optional<MarkList> translate(const FPuzzlesClue& clue) const override {
    if (!clue.label.empty() && clue.label != "1") return std::nullopt;
    return Rule::translate({clue.key, clue.cells});
  }

 protected:
  bool allows(int first, int second, const Mark& /*mark*/) const override {
    return fitWhiteDot(first, second);
  }
};

class BlackDotRule final : public PairRule {
 public:
  BlackDotRule()
      : PairRule({.name = "black-dot",
                  .meaning = "Of the two digits at a black dot, one is twice the other.",
                  .title = "Kropki",
                  .noun = "black dot",
                  .demand = "must be a digit and its double",
                  .cells = {2, 2},
                  .fPuzzlesKey = "ratio",
                  .generatedAs = "kropki"}) {}

  Figures draw(const Mark& mark) const override {
    return {BadgeFigure{mark.cells, BadgeFigure::Style::Solid}};
  }
  void generate(Sketch& sketch) const override { sketch.addSigns(*this, 10); }

  std::optional<MarkList> translate(const FPuzzlesClue& clue) const override {
    if (!clue.label.empty() && clue.label != "2") return std::nullopt;
    return Rule::translate({clue.key, clue.cells});
  }

 protected:
  bool allows(int first, int second, const Mark& /*mark*/) const override {
    return fitBlackDot(first, second);
  }
};

class NonConsecutiveRule final : public UnmarkedSidesRule {
 public:
  NonConsecutiveRule()
      : UnmarkedSidesRule({.name = "non-consecutive",
                           .meaning = "Digits side by side never differ by 1.",
                           .title = "Non-Consecutive",
                           .noun = "non-consecutive rule",
                           .demand = "must not differ by 1",
                           .fPuzzlesAs = "nonconsecutive"},
                          {}, {"white-dot"}) {}

 protected:
  bool allows(int first, int second, const Mark& /*mark*/) const override {
    return !fitWhiteDot(first, second);
  }
};

class AllWhiteDotsRule final : public UnmarkedSidesRule {
 public:
  AllWhiteDotsRule()
      : UnmarkedSidesRule(
            {.name = "all-white-dots",
             .meaning = "All white dots are shown: digits side by side without a dot never differ by 1.",
             .title = "Kropki (all white dots)",
             .noun = "no dot",
             .demand = "must not differ by 1",
             .fPuzzlesKey = "nonconsecutive",
             .generatedAs = "kropki"},
            {"white-dot", "black-dot"}, {"white-dot"}) {}

  void simplify(RuleSet& rules) const override {
    if (std::ranges::none_of(rules.marks, [&](const Mark& mark) { return isSign(mark); }))
      std::ranges::replace(rules.names, name(), "non-consecutive");
  }

 protected:
  bool allows(int first, int second, const Mark& /*mark*/) const override {
    return !fitWhiteDot(first, second);
  }
};

class AllBlackDotsRule final : public UnmarkedSidesRule {
 public:
  AllBlackDotsRule()
      : UnmarkedSidesRule({.name = "all-black-dots",
                           .meaning = "All black dots are shown: of two digits side by side without a dot, "
                                      "neither is twice the other.",
                           .title = "Kropki (all black dots)",
                           .noun = "no dot",
                           .demand = "must not be a digit and its double",
                           .fPuzzlesKey = "negative ratio",
                           .generatedAs = "kropki"},
                          {"white-dot", "black-dot"}, {"black-dot"}) {}

 protected:
  bool allows(int first, int second, const Mark& /*mark*/) const override {
    return !fitBlackDot(first, second);
  }
};

class AllDotsRule final : public UnmarkedSidesRule {
 public:
  AllDotsRule()
      : UnmarkedSidesRule({.name = "all-dots",
                           .meaning = "All dots are shown: digits side by side without a dot never differ by "
                                      "1, and neither is twice the other.",
                           .title = "Kropki (all dots)",
                           .noun = "no dot",
                           .demand = "may neither differ by 1 nor be a digit and its double",
                           .fPuzzlesAs = "nonconsecutive,negative ratio",
                           .generatedAs = "kropki"},
                          {"white-dot", "black-dot"}, {"black-dot", "white-dot"}) {}

  void simplify(RuleSet& rules) const override {
    joinRuleNames(rules, "all-white-dots", "all-black-dots", form().name);
  }

 protected:
  bool allows(int first, int second, const Mark& /*mark*/) const override {
    return !fitWhiteDot(first, second) && !fitBlackDot(first, second);
  }
};

}  // namespace sudoku
