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
  /// Throws `std::invalid_argument` if no puzzle with these rules can meet it.
  void requireReachable(const HouseMap& map) const;
  /// The hardest step that digging may call for, if it is to keep the puzzle within this goal. None if that
  /// is no help, and the puzzle is to be minimal.
  std::optional<int> findLevel(bool hasMarks) const;
};

}  // namespace sudoku
