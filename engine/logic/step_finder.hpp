#pragma once

#include <optional>
#include <span>
#include <stop_token>
#include <variant>

#include "engine/logic/chains/chain_finder.hpp"
#include "engine/logic/finders.hpp"
#include "engine/logic/mark_trials.hpp"

namespace sudoku {

/// One place on the ladder of techniques.
struct Rung {
  enum class Rules { All, OnlyHouses, WithMarks };
  struct Trials {};

  std::variant<Finder, ChainKind, Trials> find;
  /// The lowest and the highest rating of its steps, in tenths.
  int least = 0;
  int most = 0;
  /// The last of its techniques. Those of Sudoku Explainer are enumerated in the same order.
  Technique last = {};
  Rules rules = Rules::All;
};

/// The easiest first.
std::span<const Rung> ladderFor(bool hasMarks);

/// Finds the easiest steps of one puzzle, by trying the rungs of the ladder in order. Each position must
/// follow from the last.
class StepFinder {
 public:
  struct Options {
    bool wantsProofs = false;
    /// The puzzle is known to have one solution, which some techniques rest on.
    bool isUnique = true;
    /// As in `MarkTrials`. The default takes about a second.
    std::int64_t mostTrialSteps = 500'000;
    std::stop_token stop = {};
  };

  StepFinder(const HouseMap& map, Options options);

  /// From the techniques that can rate `ceiling` or less. Throws `SearchStopped`.
  std::optional<Step> findStep(const Position& position, int ceiling);
  bool hasGivenUp() const { return trials_.hasGivenUp(); }

  /// Takes steps that rate `ceiling` or less, many at once and in any order, until `goal` is filled or none
  /// is left. Returns whether it is filled.
  bool fill(Position& position, int ceiling, CellSet goal);

  /// Whether no later step can rate above `rating`. Ask only after a chain, in a position without singles.
  /// A chain only gets shorter as candidates go. So if short chains solve the puzzle when applied all at
  /// once, the ladder finds a short one at every step. If trials solve it, the ladder finds a dynamic chain
  /// at every step, and that is no longer than the number of claims.
  bool hasNoHarderStep(const Position& position, int rating);

 private:
  static constexpr std::size_t kMostRungs = 40;

  void lookForChains(const Position& position);

  std::span<const Rung> ladder_;
  Options options_;
  ChainFinder* chains_ = nullptr;
  MarkTrials trials_;
  PerDigit<CellSet> places_{};
  /// For each rung, since it last found nothing.
  std::array<Changes, kMostRungs> changes_{};
  /// Changes that have not yet been added to a rung and all above it. Most steps never get past the first
  /// two.
  std::array<Changes, kMostRungs> pending_{};
};

}  // namespace sudoku
