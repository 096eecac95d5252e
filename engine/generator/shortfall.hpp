#pragma once

#include <ctime>
#include <stdexcept>

#include "engine/generator/judge.hpp"

namespace sudoku {

/// How far the search for one puzzle came.
struct Shortfall {
  double seconds = 0;
  /// What was asked of this puzzle.
  Range clues = {0, kCellCount};
  int fewestClues = kCellCount;
  /// Whether any had the right number of clues, and the most that those came to.
  bool hasJudged = false;
  int highestRating = 0;
  int greatestDepth = 0;

  void note(const Verdict& verdict) {
    hasJudged = true;
    highestRating = std::max(highestRating, verdict.rating);
    greatestDepth = std::max(greatestDepth, verdict.depth);
  }
};

/// How the installed functions report one.
[[noreturn]] inline void throwGaveUp(std::uint64_t index) {
  throw std::runtime_error("gave up on puzzle " + std::to_string(index) + "; loosen the options");
}

/// The time for which this thread has run, which a pause or a crowded machine does not add to.
inline double threadSeconds() {
  timespec time{};
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
  return static_cast<double>(time.tv_sec) + 1e-9 * static_cast<double>(time.tv_nsec);
}

}  // namespace sudoku
