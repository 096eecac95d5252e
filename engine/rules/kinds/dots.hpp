#pragma once

#include <algorithm>

#include "engine/rules/signs.hpp"

namespace sudoku {

inline constexpr Sign kWhiteDot{
    .form = {.name = "white-dot",
             .meaning = "The two digits at a white dot differ by 1.",
             .title = "Kropki",
             .noun = "white dot",
             .demand = "must differ by 1",
             .cells = {2, 2},
             .fPuzzlesKey = "difference",
             .generatedAs = "kropki"},
    .fits = [](int first, int second) { return first - second == 1 || second - first == 1; },
    .style = BadgeFigure::Style::Hollow,
    .fPuzzlesLabels = {"", "1"},
    .count = 20};

inline constexpr Sign kBlackDot{
    .form = {.name = "black-dot",
             .meaning = "Of the two digits at a black dot, one is twice the other.",
             .title = "Kropki",
             .noun = "black dot",
             .demand = "must be a digit and its double",
             .cells = {2, 2},
             .fPuzzlesKey = "ratio",
             .generatedAs = "kropki"},
    .fits = [](int first, int second) { return first == 2 * second || second == 2 * first; },
    .style = BadgeFigure::Style::Solid,
    .fPuzzlesLabels = {"", "2"},
    .count = 10};

class NonConsecutiveRule final : public UnmarkedSidesRule {
 public:
  NonConsecutiveRule()
      : UnmarkedSidesRule({.name = "non-consecutive",
                           .meaning = "Digits side by side never differ by 1.",
                           .title = "Non-Consecutive",
                           .noun = "non-consecutive rule",
                           .demand = "must not differ by 1",
                           .fPuzzlesAs = "nonconsecutive"},
                          {}, {&kWhiteDot}) {}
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
            {&kWhiteDot, &kBlackDot}, {&kWhiteDot}) {}

  void simplify(RuleSet& rules) const override {
    if (std::ranges::none_of(rules.marks, [&](const Mark& mark) { return isSign(mark); }))
      std::ranges::replace(rules.names, name(), "non-consecutive");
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
                          {&kWhiteDot, &kBlackDot}, {&kBlackDot}) {}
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
                          {&kWhiteDot, &kBlackDot}, {&kBlackDot, &kWhiteDot}) {}

  void simplify(RuleSet& rules) const override {
    joinRuleNames(rules, "all-white-dots", "all-black-dots", form().name);
  }
};

}  // namespace sudoku
