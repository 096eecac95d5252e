#pragma once

#include <span>
#include <vector>

#include "engine/solver/rule_solver.hpp"

namespace sudoku {

/// What taking away each given of a puzzle with one solution has shown.
struct Minimality {
  /// Without it, the solution is still the only one.
  bool hasSpareGiven = false;
  bool gaveUp = false;
  std::uint64_t guesses = 0;
};

/// For classic puzzles, on the lanes.
std::vector<Minimality> testMinimality(std::span<const Grid> puzzles, SearchLimits limits);

Minimality testMinimality(const Grid& puzzle, const RuleSolver& rules, SearchLimits limits);

}  // namespace sudoku
