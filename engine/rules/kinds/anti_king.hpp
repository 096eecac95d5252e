#pragma once

#include "engine/rules/families.hpp"

namespace sudoku {

/// Cells a king's move apart differ. Rows and columns already see to the straight moves.
class AntiKingRule final : public DistinctRule {
 public:
  AntiKingRule() : DistinctRule({.name = "anti-king", .fPuzzlesKey = "antiking"}, pairsAt<kCornerStep>()) {}
};

}  // namespace sudoku
