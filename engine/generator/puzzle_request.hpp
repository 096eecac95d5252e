#pragma once

#include <atomic>
#include <deque>
#include <functional>
#include <mutex>

#include "engine/core/random.hpp"
#include "engine/generator/clue_symmetry.hpp"
#include "engine/generator/judge.hpp"

// What a generator of any shape is asked for.
namespace sudoku {

/// The time for which this thread has run, which a pause or a crowded machine does not add to.
double threadSeconds();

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
  /// If set, it gives each grid further rules, and may change the grid. The level is as in `MarkLayout`.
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
};

/// What is asked of some records: of all, or of those with one number of clues in a spread, or of those with
/// one pattern.
struct ClueTarget {
  ClueTarget(std::vector<int> allowed, Range range, CellSet cells = {})
      : counts(std::move(allowed)), clues(range), pattern(cells) {}

  /// The numbers of givens at which digging may stop. Only 0, if puzzles are to be minimal.
  std::vector<int> counts;
  Range clues;
  /// Empty unless it fixes the cells of the givens.
  CellSet pattern;

  // What the generator's threads have found out about it.
  mutable std::atomic<bool> isWithinReach = false;
  mutable std::once_flag hasBeenSampled;
  mutable bool needsWalk = false;
};
using ClueTargets = std::deque<ClueTarget>;

/// Throws `std::invalid_argument` if no puzzle can have such a number of clues.
ClueTargets listClueTargets(const PuzzleRequest& request, Shape shape, std::span<const Orbit> orbits);

/// Which of that many targets a record has. Patterns come in turn. In a spread, each stretch of `count`
/// records has every target once, in an order of its own.
std::size_t chooseTarget(const PuzzleRequest& request, std::size_t count, std::uint64_t index);

}  // namespace sudoku
