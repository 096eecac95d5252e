#pragma once

#include "engine/rules/distinct.hpp"

namespace sudoku {

/// Cells a king's move apart differ. Rows and columns already see to the straight moves.
class AntiKingValidator final : public DistinctValidator {
 public:
  AntiKingValidator() : DistinctValidator(pairsApart(1, 1)) {}

  std::string_view name() const override { return "anti-king"; }
};

}  // namespace sudoku
