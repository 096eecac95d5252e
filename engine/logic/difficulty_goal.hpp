#pragma once

#include "engine/logic/ladder.hpp"

namespace sudoku {

/// What is asked of a puzzle's difficulty.
struct DifficultyGoal {
  /// In tenths.
  int least = 0;
  int most = kHighestRating;
  std::optional<Technique> technique = {};

  /// The least that decides it, going no higher than `ceiling`.
  Inquiry inquiry(int ceiling = kHighestRating) const;
  /// None if a lower bound leaves it open.
  std::optional<bool> isMetBy(const Assessment& assessment) const;
  /// Throws `std::invalid_argument` if no puzzle with these rules can meet it, or they are not covered.
  void requireReachable(const Constraints& constraints) const;
};

}  // namespace sudoku
