#pragma once

#include <atomic>
#include <cstdint>
#include <deque>
#include <functional>
#include <mutex>
#include <optional>
#include <vector>

#include "engine/generator/clue_counts.hpp"
#include "engine/generator/digger.hpp"
#include "engine/generator/grids/random_grids.hpp"
#include "engine/generator/shortfall.hpp"

namespace sudoku {

/// A complete grid with rules of its own.
struct MarkedGrid {
  Grid solution;
  RuleSet rules;
  bool needsGivens = true;
  /// Those that drawing the marks took.
  std::uint64_t guesses = 0;
};

struct PuzzleRequest {
  std::uint64_t seed = 0;
  /// Without it, puzzles are minimal.
  std::optional<Range> clues = {};
  /// Each number of clues comes equally often.
  bool spread = false;
  /// If there are any, the records take them in turn as the cells of their givens.
  std::vector<CellSet> patterns = {};
  ClueSymmetry symmetry = kClueSymmetries.front();
  bool unique = true;
  /// At least two blanks in every box, and no wholly blank row or column.
  bool classroom = false;
  /// The digit in the top-left cell of the solution.
  std::optional<Digit> firstDigit = {};
  /// Null for classic Sudoku. It must outlive the generator.
  const RuleSolver* rules = nullptr;
  /// If set, it gives each grid further rules, and may change the grid. The level is as in `Sketch`.
  std::function<MarkedGrid(const Grid&, Random, std::optional<int> level)> drawMarks = {};
  PuzzleGoal goal = {};
  double mostSeconds = 45;
  double (*clock)() = threadSeconds;

  /// The kinds of marks that `drawMarks` draws.
  std::string markNames = {};
  /// A stopped run has made such puzzles already.
  bool isWithinReach = false;

  /// The seed, mixed with all that is asked for, so that different requests draw unrelated grids.
  std::uint64_t seedOfGrids() const;
  /// After this long on one puzzle it gives up. One that has been made shows that its kind is within reach.
  double secondsFor(bool hasMadeOne) const { return mostSeconds * (hasMadeOne || isWithinReach ? 30 : 1); }
};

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
  /// What is asked of some records: of all, or of those with one number of clues in a spread, or of those
  /// with one pattern.
  struct Lot {
    /// The numbers of givens that both the range and the symmetry allow.
    std::vector<int> targets;
    Range clues;
    /// Empty unless it fixes the cells of the givens.
    CellSet pattern;
    std::once_flag hasChosenWay;
    bool isSteered = false;
    std::atomic<bool> isWithinReach = false;

    Lot(std::vector<int> allowed, Range range) : targets(std::move(allowed)), clues(range) {}
  };

  class Run;

  Lot& lotOf(std::uint64_t index) const;
  bool wantsEasyClassic() const;
  bool canSteer() const;
  bool isSteered(Lot& lot, const SearchLimits& limits) const;
  std::vector<DigTask> digSample(std::uint64_t first, std::size_t count, std::span<const int> targets,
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
  std::optional<HouseMap> patternMap_;
  std::vector<Orbit> orbits_;
  mutable std::deque<Lot> lots_;
};

}  // namespace sudoku
