#pragma once

#include "engine/rules/families.hpp"

namespace sudoku {

class PalindromeRule final : public PairRule {
 public:
  PalindromeRule()
      : PairRule({.name = "palindrome",
                  .meaning = "The digits on a grey line marked P read the same in both directions.",
                  .noun = "palindrome",
                  .demand = "must read the same in both directions",
                  .cells = {2, kCellCount},
                  .fPuzzlesKey = "palindrome"}) {}

  Figures draw(const Mark& mark) const override { return {LineFigure{.cells = mark.cells, .label = "P"}}; }

  /// A cell and its clone are a palindrome of two.
  std::optional<MarkList> translate(const FPuzzlesClue& clue) const override {
    if (clue.key != "clone" || clue.cells.size() != clue.cloneCells.size()) return Rule::translate(clue);
    MarkList marks;
    for (std::size_t i = 0; i < clue.cells.size(); ++i) {
      if (clue.cells[i] != clue.cloneCells[i]) marks.push_back({name(), {clue.cells[i], clue.cloneCells[i]}});
    }
    return marks;
  }

 protected:
  bool allows(int first, int second, const Mark& /*mark*/) const override { return first == second; }

  std::vector<CellPair> pairsOf(const Mark& mark) const override {
    std::vector<CellPair> pairs;
    for (std::size_t i = 0; i < mark.cells.size() / 2; ++i)
      pairs.push_back({mark.cells[i], mark.cells[mark.cells.size() - 1 - i]});
    return pairs;
  }
};

}  // namespace sudoku
