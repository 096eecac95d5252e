#pragma once

#include "engine/rules/families.hpp"

namespace sudoku {

class AntiKnightRule final : public DistinctRule {
 public:
  AntiKnightRule()
      : DistinctRule({.name = "anti-knight",
                      .meaning = "Cells a knight's move apart hold different digits.",
                      .title = "Anti-Knight",
                      .noun = "knight's move",
                      .fPuzzlesKey = "antiknight"},
                     pairsAt<kKnightStep>()) {}
};

}  // namespace sudoku
