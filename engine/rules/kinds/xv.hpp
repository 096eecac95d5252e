#pragma once

#include "engine/rules/unmarked_sides.hpp"

namespace sudoku {

/// Two cells add up to the Roman numeral between them.
class XvRule final : public PairRule {
 public:
  struct Numeral {
    std::string_view name;
    std::string_view letter;
    int sum;
  };
  static constexpr Numeral kX{"x", "X", 10};
  static constexpr Numeral kV{"v", "V", 5};

  explicit XvRule(const Numeral& numeral)
      : PairRule({.name = numeral.name, .cells = {2, 2}, .fPuzzlesKey = "xv", .generatedAs = "xv"}),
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

/// Cells side by side without an X or a V add up to neither.
class AllXvRule final : public UnmarkedSidesRule {
 public:
  AllXvRule()
      : UnmarkedSidesRule({.name = "all-xv", .fPuzzlesKey = "negative xv", .generatedAs = "xv"}, {"x", "v"},
                          {"x", "v"}) {}

 protected:
  bool allows(int first, int second, const Mark& /*mark*/) const override {
    return first + second != XvRule::kX.sum && first + second != XvRule::kV.sum;
  }
};

}  // namespace sudoku
