#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "engine/core/candidates.hpp"
#include "engine/core/givens.hpp"
#include "engine/core/random.hpp"
#include "engine/solver/searcher.hpp"

namespace sudoku {

/// What all the puzzles of a run have in common.
struct DigPlan {
  /// Cells leave in these orbits.
  std::span<const CellSet> orbits;
  /// Keep the solution unique.
  bool unique = true;
  /// Start with two blanks in every box, and leave a given in every row and column.
  bool classroom = false;
  /// A task on which a search gives up is of no use, and goes no further.
  bool endsOnGivingUp = false;
};

/// One grid to take givens from.
struct DigTask {
  Grid solution;
  Random random{0};
  /// No orbit is taken that would leave fewer givens.
  int fewestClues = 0;
  /// Before and after. It must be made of whole orbits.
  CellSet givens = CellSet::all();
  /// Those known to be needed, which spares their tests.
  CellSet needed = {};
  /// On some given, which has therefore stayed.
  bool gaveUp = false;

  Grid puzzle() const { return keepOnly(solution, givens); }
};

/// Takes the orbits from each grid in random order, each one if the plan allows it.
void dig(const DigPlan& plan, std::span<DigTask> tasks, Searcher& searcher);

}  // namespace sudoku
