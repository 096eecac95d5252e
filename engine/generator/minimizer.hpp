#pragma once

#include "engine/generator/clue_counts.hpp"
#include "engine/generator/digger.hpp"
#include "engine/generator/judge.hpp"

namespace sudoku {

struct MinimizeRequest {
  /// Digging stops at the least, and a puzzle with more than the most is tried again.
  std::optional<Range> clues = {};
  ClueSymmetry symmetry = kClueSymmetries.front();
  PuzzleGoal goal = {};
};

/// One attempt at a large grid takes as long as thousands at a small one.
constexpr std::uint32_t mostMinimizeAttempts(Shape shape) { return shape.side() <= 12 ? 2000 : 20; }

enum class MinimizeEnd {
  Made,
  TooFewClues,
  NotSymmetric,
  NothingToTake,
  Impossible,
  OutOfGuesses,
  OutOfAttempts
};

/// `OutOfAttempts` if another is worth making.
MinimizeEnd endOfAttempt(bool gaveUp, bool isMet, GridView before, GridView after, Range clues);

/// A puzzle with one solution to take givens from.
template <class AnyGrid>
struct MinimizeTaskOf {
  /// Afterwards, the result.
  AnyGrid puzzle;
  AnyGrid solution;
  Random random;
  MinimizeEnd end = MinimizeEnd::OutOfAttempts;
};
using MinimizeTask = MinimizeTaskOf<Grid>;

/// Digs each puzzle in one random order after another, until the result meets the request.
void minimizeEach(const MinimizeRequest& request, std::span<MinimizeTask> tasks, Searcher& searcher);

}  // namespace sudoku
