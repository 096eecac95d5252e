#pragma once

#include "engine/rules/families.hpp"

namespace sudoku {

class ParityRule final : public RestrictionRule {
 public:
  struct Parity {
    std::string_view name;
    std::string_view meaning;
    std::string_view noun;
    std::string_view demand;
    DigitSet digits;
    ShadeFigure::Outline shape;
  };
  static constexpr Parity kOdd{"odd",         "A grey disc holds an odd digit.", "grey disc",
                               "must be odd", DigitSet::fromBits(0b101010101),   ShadeFigure::Outline::Disc};
  static constexpr Parity kEven{
      "even",         "A grey square holds an even digit.", "grey square",
      "must be even", DigitSet::fromBits(0b010101010),      ShadeFigure::Outline::Square};

  explicit ParityRule(const Parity& parity)
      : RestrictionRule({.name = parity.name,
                         .meaning = parity.meaning,
                         .title = "Odd/Even",
                         .noun = parity.noun,
                         .demand = parity.demand,
                         .cells = {1, kCellCount},
                         .fPuzzlesKey = parity.name}),
        parity_(parity) {}

  Figures draw(const Mark& mark) const override { return {ShadeFigure{setOf(mark.cells), parity_.shape}}; }

 protected:
  DigitSet allowedBy(const Mark& /*mark*/) const override { return parity_.digits; }

 private:
  Parity parity_;
};

}  // namespace sudoku
