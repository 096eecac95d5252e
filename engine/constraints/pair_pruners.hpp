#pragma once

#include "engine/constraints/constraints.hpp"

namespace sudoku {

/// One for each two cells, however many relations they have.
Constraints::Pruners makePairPruners(std::vector<Relation> relations, const Constraints& constraints);

}  // namespace sudoku
