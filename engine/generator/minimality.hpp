#pragma once

#include <vector>

#include "engine/core/random.hpp"
#include "engine/solver/searcher.hpp"

// Whether a puzzle with one solution needs all that it states.
namespace sudoku {

struct Minimality {
  /// Without it, the solution is still the only one. With pencil marks, each missing candidate is a given.
  bool hasSpareGiven = false;
  bool gaveUp = false;
  std::uint64_t guesses = 0;
};

std::vector<Minimality> testMinimality(std::span<const GridView> puzzles, std::span<const GridView> solutions,
                                       Searcher searcher);

/// For pencil marks, which the searcher's rules must leave out.
Minimality testMinimality(const Candidates& puzzle, Searcher searcher);

/// Puts back, in random order, each missing candidate with which there is still only one solution. The
/// searcher's rules are as above. Returns false if a search gives up.
bool restoreCandidates(Candidates& puzzle, Random random, Searcher& searcher);

}  // namespace sudoku
