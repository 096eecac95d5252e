#pragma once

#include "engine/generator/generator_run.hpp"

namespace sudoku {

struct GeneratedPuzzles {
  std::vector<Grid> puzzles;
  std::vector<Grid> solutions;
  /// Of each puzzle, if marks are drawn.
  std::vector<RuleSet> rules;
  std::uint64_t guesses = 0;
  /// If set, the puzzles end before the record on which it gave up.
  std::optional<Shortfall> shortfall;
};

/// Puzzle k is the first attempt at k that meets the request or, where that would take too long, the end of
/// the first walk that does. So it depends on nothing else. Threads may share a generator.
class PuzzleGenerator {
 public:
  /// Throws `std::invalid_argument` for a request that no puzzle can meet.
  explicit PuzzleGenerator(const PuzzleRequest& request);

  GeneratedPuzzles generate(std::uint64_t firstIndex, std::size_t count,
                            const SearchLimits& limits = {}) const;

  /// An easy puzzle takes some forty quick attempts. With few records, the lanes are filled by attempts that
  /// turn out not to be needed.
  std::size_t bestAtOnce() const {
    return wantsEasyClassic() && !request_.clues && request_.patterns.empty() ? 256 : 1;
  }

  /// If some numbers of clues in the range will hardly ever come, the least that will.
  std::optional<int> findFewestCommonClues() const;

 private:
  class Run;

  bool wantsEasyClassic() const;
  bool canWalk() const;
  bool needsWalk(const ClueTarget& target, const SearchLimits& limits) const;
  std::vector<DigTask> digSample(std::uint64_t first, std::size_t count, std::span<const int> counts,
                                 const SearchLimits& limits) const;
  DigPlan plan() const {
    return {.orbits = orbits_,
            .unique = request_.unique,
            .classroom = request_.classroom,
            .level = judge_.level(),
            .favoursDigits = wantsEasyClassic()};
  }

  PuzzleRequest request_;
  std::uint64_t seed_;
  RandomGrids grids_;
  Judge judge_;
  std::vector<Orbit> orbits_;
  ClueTargets targets_;
  std::optional<HouseMap> patternMap_;
};

}  // namespace sudoku
