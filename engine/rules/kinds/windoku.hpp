#pragma once

#include "engine/rules/families.hpp"

namespace sudoku {

/// Its houses are W1 to W4, whose corners are r2c2, r2c6, r6c2 and r6c6.
class WindokuRule final : public DistinctRule {
 public:
  WindokuRule()
      : DistinctRule({.name = "windoku",
                      .meaning = "Each of the four shaded boxes also holds every digit once.",
                      .fPuzzlesAs = "extraregion"},
                     {window(0, 0), window(0, 1), window(1, 0), window(1, 1)}, 'W') {}

  /// What two windows leave of their three lines is a house too, and so is what all these leave.
  bool declare(const Mark& mark, Constraints& constraints) const override {
    for (int index = 0; index < 9; ++index) {
      if (index / 3 == 2 || index % 3 == 2) constraints.addImpliedHouse(window(index / 3, index % 3));
    }
    return DistinctRule::declare(mark, constraints);
  }

  std::string instruct(const Mark& /*mark*/) const override {
    return "The four 3x3 squares whose top-left cells are r2c2, r2c6, r6c2 and r6c6 also hold every digit "
           "once.";
  }

  Figures draw(const Mark& /*mark*/) const override {
    return {ShadeFigure{window(0, 0) | window(0, 1) | window(1, 0) | window(1, 1)}};
  }

 private:
  static CellSet window(int rowGroup, int columnGroup) {
    constexpr std::array kGroupOfLine = {2, 0, 0, 0, 2, 1, 1, 1, 2};
    return CellSet::where([&](Cell cell) {
      return kGroupOfLine[cell.row()] == rowGroup && kGroupOfLine[cell.column()] == columnGroup;
    });
  }
};

}  // namespace sudoku
