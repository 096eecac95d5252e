#pragma once

#include <span>

#include "engine/core/random.hpp"
#include "engine/generator/clue_symmetry.hpp"
#include "engine/generator/judge.hpp"
#include "engine/solver/searcher.hpp"

// Taking givens from puzzles of any shape.
namespace sudoku {

/// What all the puzzles of a run have in common.
struct DigPlan {
  /// Cells leave in these orbits.
  std::span<const Orbit> orbits;
  /// Keep the solution unique.
  bool unique = true;
  /// For 9x9: start with two blanks in every box, and leave a given in every row and column.
  bool classroom = false;
  /// A task on which a search gives up is of no use, and goes no further.
  bool endsOnGivingUp = false;
  /// With it no search is needed, since a puzzle that steps solve has one solution.
  std::optional<DigLevel> level = {};
  /// No given goes, and a walk only changes the digits of an orbit.
  bool keepsPattern = false;
  /// For 9x9: some digits tend to stay, which makes an easy puzzle two thirds more likely.
  bool favoursDigits = false;
};

/// A puzzle with one solution to take givens from. Its givens must be whole orbits.
struct DigTask {
  DigTask(GridView puzzle, GridView solution, Random order, int fewest = 0)
      : grids(puzzle.shape(), 2), random(order), fewestClues(fewest) {
    grids.set(0, puzzle);
    grids.set(1, solution);
  }

  /// Digging changes it in place.
  GridView puzzle() const { return grids[0]; }
  GridView solution() const { return grids[1]; }

  GridList grids;
  Random random;
  /// No orbit is taken that would leave fewer givens.
  int fewestClues;
  /// A given stays unless a short search shows that it can go.
  bool isHasty = false;
  /// A search gave up on some given, which has therefore stayed.
  bool gaveUp = false;
  std::uint64_t guesses = 0;
  /// For 9x9: the givens that are known to be needed, which spares their tests.
  CellSet needed = {};
};

/// Takes the orbits from each puzzle in random order, each one if the plan allows it.
void dig(const DigPlan& plan, std::span<DigTask> tasks, Searcher& searcher);

}  // namespace sudoku
