#pragma once

#include "engine/generator/digger.hpp"
#include "engine/generator/puzzle_request.hpp"
#include "engine/generator/retries.hpp"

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
};

/// One call of a generator of any shape: it tests attempts against the request, and gives up on a record that
/// takes too long. Records are named by their index in the series.
class GeneratorRun {
 public:
  GeneratorRun(const PuzzleRequest& request, const ClueTargets& targets, Shape shape,
               const SearchLimits& limits)
      : searcher{request.rules, limits, shape}, request_(request), targets_(targets) {}

  Searcher searcher;
  /// Set once it has given up.
  std::optional<Shortfall> shortfall;

  const ClueTarget& targetOf(std::uint64_t index) const {
    return targets_[chooseTarget(request_, targets_.size(), index)];
  }
  bool meetsRequest(GridView puzzle, GridView solution, const ClueTarget& target, const Judge& judge,
                    Shortfall& reached) const;
  /// A puzzle that has been made shows that its target is within reach, so the later ones get more time.
  void noteMade(std::uint64_t index) const;
  /// `start` is the time on the request's clock at which the record was begun.
  bool mustGiveUp(std::uint64_t index, double start) const;
  void giveUp(std::uint64_t index, Shortfall reached, double start);

  using StartAttempts = std::function<std::vector<DigTask>(std::span<const Attempt>)>;
  /// Returns whether the puzzle that has been dug is taken for that record.
  using FinishAttempt = std::function<bool(std::uint64_t index, DigTask&, Shortfall& reached)>;
  /// Digs attempts at these records until each has one that is taken. Returns the record on which it has
  /// given up, if any.
  std::optional<std::uint64_t> digUntilTaken(std::span<const std::uint64_t> indexes, const DigPlan& plan,
                                             const StartAttempts& startAttempts,
                                             const FinishAttempt& finishAttempt);

 protected:
  const PuzzleRequest& request_;

 private:
  const ClueTargets& targets_;
};

}  // namespace sudoku
