#pragma once

#include "engine/rules/families.hpp"

namespace sudoku {

/// D1 runs down from r1c1, and D2 up from r9c1.
class DiagonalRule final : public DistinctRule {
 public:
  struct Which {
    std::string_view name;
    std::string_view meaning;
    std::string_view title;
    std::string_view fPuzzlesKey;
    int first;
    int last;
  };
  static constexpr Which kBoth{
      "diagonal", "Both main diagonals also hold every digit once.", "Diagonal", "", 1, 2};
  static constexpr Which kDown{"diagonal-down",
                               "The diagonal from the top left also holds every digit once.",
                               "Falling Diagonal",
                               "diagonal-",
                               1,
                               1};
  static constexpr Which kUp{"diagonal-up",
                             "The diagonal from the bottom left also holds every digit once.",
                             "Rising Diagonal",
                             "diagonal+",
                             2,
                             2};

  explicit DiagonalRule(const Which& which)
      : DistinctRule({.name = which.name,
                      .meaning = which.meaning,
                      .title = which.title,
                      .conflictName = kBoth.name,
                      .fPuzzlesKey = which.fPuzzlesKey,
                      .fPuzzlesAs = which.fPuzzlesKey.empty() ? "diagonal+,diagonal-" : ""},
                     {kDiagonals.begin() + which.first - 1, kDiagonals.begin() + which.last}, 'D',
                     which.first) {}

  Figures draw(const Mark& /*mark*/) const override {
    Figures figures;
    for (const CellSet cells : groups()) {
      figures.emplace_back(LineFigure{.cells = listOf(cells),
                                      .isThick = false,
                                      .start = LineFigure::Tip::ToEdge,
                                      .end = LineFigure::Tip::ToEdge});
    }
    return figures;
  }

  void simplify(RuleSet& rules) const override { joinRuleNames(rules, kDown.name, kUp.name, kBoth.name); }

 private:
  static constexpr std::array<CellSet, 2> kDiagonals = {
      CellSet::where([](Cell cell) { return cell.row() == cell.column(); }),
      CellSet::where([](Cell cell) { return cell.row() + cell.column() == 8; })};
};

}  // namespace sudoku
