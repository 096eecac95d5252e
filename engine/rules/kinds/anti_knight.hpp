#pragma once

#include "engine/rules/families.hpp"

namespace sudoku {

class AntiKnightRule final : public DistinctRule {
 public:
  AntiKnightRule()
      : DistinctRule({.name = "anti-knight",
                      .meaning = "Cells a knight's move apart hold different digits.",
                      .fPuzzlesKey = "antiknight"},
                     pairsAt<kKnightStep>()) {}
};

}  // namespace sudoku
