#pragma once

#include "engine/generator/clue_counts.hpp"
#include "engine/generator/digger.hpp"
#include "engine/generator/judge.hpp"

namespace sudoku {

struct MinimizeRequest {
  /// Digging stops at the least, and a puzzle with more than the most is tried again.
  std::optional<Range> clues = {};
  ClueSymmetry symmetry = kClueSymmetries.front();
  /// Under rules that are more than houses, digging stays within its level, and may leave spare givens.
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

struct MinimizeTask {
  /// Afterwards its puzzle is the result.
  DigTask dig;
  MinimizeEnd end = MinimizeEnd::OutOfAttempts;
};

/// Digs each puzzle in one random order after another, until the result meets the request.
void minimizeEach(const MinimizeRequest& request, std::span<MinimizeTask> tasks, Searcher& searcher);

}  // namespace sudoku
