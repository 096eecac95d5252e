#pragma once

#include "engine/core/random.hpp"
#include "engine/generator/clue_symmetry.hpp"
#include "engine/solver/shaped_searcher.hpp"

// Taking givens from puzzles of any shape.
namespace sudoku {

/// As `DigTask`.
struct ShapedDigTask {
  /// Before and after. Its givens must be whole orbits, and have one solution.
  ShapedGrid puzzle;
  ShapedGrid solution;
  Random random;
  int fewestClues = 0;
  /// A given stays unless a short search shows that it can go.
  bool isHasty = false;
  bool gaveUp = false;
  std::uint64_t guesses = 0;
};

void dig(std::span<const Orbit> orbits, std::span<ShapedDigTask> tasks, ShapedSearcher& searcher);

}  // namespace sudoku
