#pragma once

#include "engine/generator/minimizer.hpp"
#include "engine/shapes/shaped_searcher.hpp"
#include "engine/solver/minimality.hpp"

// Taking givens from puzzles of any shape.
namespace sudoku {

/// As `DigTask`.
struct ShapedDigTask {
  /// Before and after. Its givens must be whole groups, and have one solution.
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

/// The request has no goal.
void minimizeEach(const MinimizeRequest& request, std::span<MinimizeTaskOf<ShapedGrid>> tasks,
                  ShapedSearcher& searcher);

/// Of puzzles with one solution.
std::vector<Minimality> testMinimality(const GridList& puzzles, ShapedSearcher searcher);

}  // namespace sudoku
