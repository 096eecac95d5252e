#pragma once

#include "engine/rules/distinct.hpp"

namespace sudoku {

/// Cells a knight's move apart differ.
class AntiKnightValidator final : public DistinctValidator {
 public:
  AntiKnightValidator() : DistinctValidator(pairsApart(1, 2)) {}

  std::string_view name() const override { return "anti-knight"; }
};

}  // namespace sudoku
