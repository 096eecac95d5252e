#pragma once

#include <span>
#include <vector>

#include "engine/core/random.hpp"
#include "engine/solver/searcher.hpp"

namespace sudoku {

/// What taking away each given of a puzzle with one solution has shown.
struct Minimality {
  /// Without it, the solution is still the only one. With pencil marks, each missing candidate is a given.
  bool hasSpareGiven = false;
  bool gaveUp = false;
  std::uint64_t guesses = 0;
};

/// For classic puzzles, on the lanes.
std::vector<Minimality> testMinimality(std::span<const Grid> puzzles, SearchLimits limits);

/// The searcher's rules leave the pencil marks out, if there are any.
Minimality testMinimality(const Grid& puzzle, const PencilMarks* marks, Searcher searcher);

/// Puts back, in random order, each missing candidate with which there is still only one solution. The
/// searcher's rules are as above. Returns false if a search gives up.
bool restoreCandidates(Candidates& puzzle, Random random, Searcher& searcher);

}  // namespace sudoku
