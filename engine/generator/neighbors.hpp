#pragma once

#include "engine/solver/searcher.hpp"

namespace sudoku {

inline constexpr int kMostExchanged = 2;

/// The ways to take `count` givens from a puzzle, up to `kMostExchanged`.
std::size_t countRemovals(const Grid& puzzle, int count);
CellSet removalOf(const Grid& puzzle, int count, std::size_t way);

/// Which puzzles with one solution lack these givens of a puzzle, and have some new ones?
struct NeighborTask {
  Grid puzzle;
  CellSet removed;
  /// The new givens must stand in the cells of the removed ones.
  bool keepsPattern = false;
  /// In a fixed order. A new given may stand in the cell of a removed one, but with another digit.
  std::vector<Grid> neighbors = {};
  bool gaveUp = false;
};

/// With `added` new givens, up to `kMostExchanged`.
void findNeighbors(std::span<NeighborTask> tasks, int added, Searcher& searcher);

}  // namespace sudoku
