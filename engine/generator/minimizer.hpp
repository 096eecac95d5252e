#pragma once

#include "engine/generator/clue_symmetry.hpp"
#include "engine/generator/digger.hpp"
#include "engine/generator/judge.hpp"

namespace sudoku {

struct MinimizeRequest {
  /// Digging stops at the least, and a puzzle with more than the most is tried again.
  Range clues = {0, kCellCount};
  ClueSymmetry symmetry = kClueSymmetries.front();
  PuzzleGoal goal = {};
};

/// A puzzle with one solution to take givens from.
struct MinimizeTask {
  static constexpr std::uint32_t kMostAttempts = 2000;
  enum class End { Made, TooFewClues, NotSymmetric, NothingToTake, Impossible, OutOfGuesses, OutOfAttempts };

  /// Afterwards, the result.
  Grid puzzle;
  Grid solution;
  Random random;
  End end = End::OutOfAttempts;
};

/// Digs each puzzle in one random order after another, until the result meets the request.
void minimizeEach(const MinimizeRequest& request, std::span<MinimizeTask> tasks, Searcher& searcher);

/// Adds givens from the solution, up to a number drawn evenly from those of `clues` that are not below the
/// puzzle's own. None if there is no such number.
std::optional<Grid> reveal(const Grid& puzzle, const Grid& solution, Range clues, Random random);

}  // namespace sudoku
