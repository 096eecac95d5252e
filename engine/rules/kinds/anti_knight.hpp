#pragma once

#include "engine/rules/families.hpp"

namespace sudoku {

/// Cells a knight's move apart differ.
class AntiKnightRule final : public DistinctRule {
 public:
  AntiKnightRule()
      : DistinctRule({.name = "anti-knight", .fPuzzlesKey = "antiknight"}, pairsAt<kKnightStep>()) {}
};

}  // namespace sudoku
