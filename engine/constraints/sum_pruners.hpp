#pragma once

#include <memory>
#include <span>

#include "engine/constraints/constraints.hpp"

namespace sudoku {

std::unique_ptr<Pruner> makeSumPruner(const Sum& sum, const Constraints& constraints);

/// For cells that all differ, and together hold one of at most 16 `combinations`.
std::unique_ptr<Pruner> makeCombinationPruner(CellSet cells, std::span<const DigitSet> combinations,
                                              const Constraints& constraints);

}  // namespace sudoku
