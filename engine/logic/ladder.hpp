#pragma once

#include <bitset>
#include <functional>
#include <optional>
#include <stop_token>

#include "engine/logic/finders.hpp"
#include "sudoku/rate.hpp"

namespace sudoku {

struct Difficulty {
  std::string_view name;
  /// In tenths.
  int least;
  int most;
  /// For a puzzle that is at least so difficult.
  std::string_view orHarder;
};

inline constexpr std::array<Difficulty, 4> kDifficulties = {
    {{"easy", 0, 14, "easy+"},
     {"medium", 15, 24, "medium+"},
     {"hard", 25, 49, "hard+"},
     {"diabolical", 50, kHighestRating, "diabolical"}}};
/// A ceiling that is high enough to tell the difficulty.
inline constexpr int kDifficultyCeiling = kDifficulties.back().least - 1;

/// The easiest step, from the techniques that can rate `ceiling` or less.
std::optional<Step> findEasiestStep(const Position& position, int ceiling = kHighestRating,
                                    bool isUnique = true);

/// Whether steps that rate `ceiling` or less fill the cells in `goal`. The puzzle must have a solution, but
/// may have several. This is much faster than a rating, and gives up sooner on trials.
bool fillWithin(Position& position, int ceiling, CellSet goal, const std::stop_token& stop = {});

/// How much of a rating is wanted.
struct Inquiry {
  enum class Extent { FirstStep, FirstPlacement, Rating, AllSteps };

  Extent extent = Extent::Rating;
  /// A higher rating is not worked out, and becomes a lower bound.
  int ceiling = kHighestRating;
  /// A lower rating may come out too low.
  int floor = 0;
  /// It ends before the first nested chain, which may take seconds.
  bool isInHurry = false;
  std::stop_token stop = {};
  /// Sees each step, with its proof and the position before it.
  std::function<void(const Position&, const Step&)> observe = {};
  /// Without proofs, the steps that `observe` sees have no chains.
  bool wantsProofs = true;

  Inquiry withObserver(std::function<void(const Position&, const Step&)> observer) const {
    Inquiry other = *this;
    other.observe = std::move(observer);
    return other;
  }
};

/// What solving a puzzle by the easiest steps has shown. A lower bound says that a figure is higher than
/// that.
struct Assessment {
  Rating rating = {};
  /// The hardest step up to the first placement, and the first step.
  Rating pearl = {};
  Rating diamond = {};
  /// All of them only for `Extent::AllSteps`.
  std::bitset<kTechniqueNames.size()> techniques = {};
  /// As after a stop, or in a hurry. It then says nothing.
  bool isMissing = false;
};

/// The puzzle must have the map's shape, and exactly one solution.
Assessment assess(const HouseMap& map, GridView puzzle, const Inquiry& inquiry = {});

/// With a "+" where a lower bound leaves it open.
std::string_view describeDifficulty(const Rating& rating);

// These two are for rules that are only houses.
/// Null for a chain.
Finder finderOf(Technique technique);
/// One of the easiest techniques whose steps can have a rating in that range.
std::optional<Technique> findTechniqueRated(int least, int most);

}  // namespace sudoku
