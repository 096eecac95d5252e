#pragma once

#include <bitset>
#include <functional>
#include <optional>

#include "engine/logic/position.hpp"
#include "sudoku/rate.hpp"

namespace sudoku {

/// The top of the scale, in tenths.
inline constexpr int kHighestRating = 119;

struct Difficulty {
  std::string_view name;
  /// In tenths.
  int least;
  int most;
};

inline constexpr std::array<Difficulty, 4> kDifficulties = {
    {{"easy", 0, 14}, {"medium", 15, 24}, {"hard", 25, 49}, {"diabolical", 50, kHighestRating}}};

/// The easiest step, from the techniques that can rate `ceiling` or less.
std::optional<Step> findEasiestStep(const Position& position, int ceiling = kHighestRating);

/// What solving a puzzle by the easiest steps has shown.
struct Assessment {
  Rating rating;
  std::bitset<kTechniqueNames.size()> techniques;
};

/// The puzzle must have exactly one solution. Once it is known to rate above `ceiling`, the result is only a
/// lower bound. `observe` sees each step with the position before it.
Assessment assess(const HouseMap& map, const Grid& puzzle, int ceiling = kHighestRating,
                  const std::function<void(const Position&, const Step&)>& observe = {});

/// What is asked of a puzzle's difficulty.
struct DifficultyGoal {
  /// In tenths.
  int least = 0;
  int most = kHighestRating;
  std::optional<Technique> technique = {};

  /// A lower bound meets only a range that is open at the top.
  bool isMetBy(const Assessment& assessment) const;
};

/// Tells whether a puzzle with one solution meets `goal`, and stops rating it once it cannot. Throws
/// `std::invalid_argument` if no puzzle can, or the rules are not covered.
std::function<bool(const Grid&)> makeDifficultyTest(DifficultyGoal goal, const Constraints& constraints);

/// Throws `std::invalid_argument`, naming the rule, unless houses say all about every rule.
void requireOnlyHouses(const Constraints& constraints);

}  // namespace sudoku
