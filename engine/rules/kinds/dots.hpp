#pragma once

#include <algorithm>

#include "engine/rules/unmarked_sides.hpp"

namespace sudoku {

constexpr bool fitWhiteDot(int first, int second) { return first - second == 1 || second - first == 1; }
constexpr bool fitBlackDot(int first, int second) { return first == 2 * second || second == 2 * first; }

/// Two cells differ by 1.
class WhiteDotRule final : public PairRule {
 public:
  WhiteDotRule()
      : PairRule(
            {.name = "white-dot", .cells = {2, 2}, .fPuzzlesKey = "difference", .generatedAs = "kropki"}) {}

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

/// One of two cells is twice the other.
class BlackDotRule final : public PairRule {
 public:
  BlackDotRule()
      : PairRule({.name = "black-dot", .cells = {2, 2}, .fPuzzlesKey = "ratio", .generatedAs = "kropki"}) {}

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

/// Cells side by side never differ by 1.
class NonConsecutiveRule final : public UnmarkedSidesRule {
 public:
  NonConsecutiveRule() : UnmarkedSidesRule({.name = "non-consecutive"}, {}, {"white-dot"}) {}

 protected:
  bool allows(int first, int second, const Mark& /*mark*/) const override {
    return !fitWhiteDot(first, second);
  }
};

/// The same, unless they have a dot.
class AllWhiteDotsRule final : public UnmarkedSidesRule {
 public:
  AllWhiteDotsRule()
      : UnmarkedSidesRule(
            {.name = "all-white-dots", .fPuzzlesKey = "nonconsecutive", .generatedAs = "kropki"},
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
      : UnmarkedSidesRule(
            {.name = "all-black-dots", .fPuzzlesKey = "negative ratio", .generatedAs = "kropki"},
            {"white-dot", "black-dot"}, {"black-dot"}) {}

 protected:
  bool allows(int first, int second, const Mark& /*mark*/) const override {
    return !fitBlackDot(first, second);
  }
};

class AllDotsRule final : public UnmarkedSidesRule {
 public:
  AllDotsRule()
      : UnmarkedSidesRule({.name = "all-dots", .generatedAs = "kropki"}, {"white-dot", "black-dot"},
                          {"black-dot", "white-dot"}) {}

  void simplify(RuleSet& rules) const override {
    joinRuleNames(rules, "all-white-dots", "all-black-dots", form().name);
  }

 protected:
  bool allows(int first, int second, const Mark& /*mark*/) const override {
    return !fitWhiteDot(first, second) && !fitBlackDot(first, second);
  }
};

}  // namespace sudoku
