#pragma once

#include "engine/rules/families.hpp"

namespace sudoku {

/// Rows and columns already see to a king's straight moves.
class AntiKingRule final : public DistinctRule {
 public:
  AntiKingRule()
      : DistinctRule({.name = "anti-king",
                      .meaning = "Cells that touch at a corner hold different digits.",
                      .title = "Anti-King",
                      .noun = "king's move",
                      .fPuzzlesKey = "antiking"},
                     pairsAt<kCornerStep>()) {}
};

}  // namespace sudoku
