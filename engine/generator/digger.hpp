#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "engine/core/candidates.hpp"
#include "engine/core/random.hpp"
#include "engine/solver/rule_solver.hpp"

namespace sudoku {

/// What all the puzzles of a run have in common.
struct DigPlan {
  /// Cells leave in these groups.
  std::span<const CellSet> orbits;
  /// Keep the solution unique.
  bool unique = true;
  /// Start with two blanks in every box, and leave a given in every row and column.
  bool classroom = false;
  /// Null for classic Sudoku.
  const RuleSolver* rules = nullptr;
};

/// One grid to take givens from.
struct DigTask {
  Grid solution;
  Random random{0};
  /// No group is taken that would leave fewer givens.
  int fewestClues = 0;
  /// The result.
  Grid puzzle;
};

/// Takes the groups from each grid in random order, each one if the plan allows it. Returns the guesses made.
std::uint64_t dig(const DigPlan& plan, std::span<DigTask> tasks, const SearchLimits& limits);

}  // namespace sudoku
