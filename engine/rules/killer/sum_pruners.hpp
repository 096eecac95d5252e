#pragma once

#include <memory>

#include "engine/rules/killer/derived_sums.hpp"

namespace sudoku {

/// `constraints` must outlive the pruner.
std::unique_ptr<Pruner> makeSumPruner(const Sum& sum, const Constraints& constraints);

}  // namespace sudoku
