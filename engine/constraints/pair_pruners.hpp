#pragma once

#include "engine/constraints/constraints.hpp"

namespace sudoku {

/// One for each two cells, however many relations they have.
Constraints::Pruners makePairPruners(std::span<const Sourced<Relation>> stated,
                                     const Constraints& constraints);

/// For two relations that share their first cell, and whose second cells differ.
std::unique_ptr<Pruner> makeLinkedPairsPruner(const Relation& one, const Relation& other);

/// The same relation, seen from its second cell.
Relation turned(const Relation& relation);

}  // namespace sudoku
