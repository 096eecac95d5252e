#pragma once

#include <cstdint>
#include <span>

#include "engine/solver/lanes/kernel.hpp"
#include "sudoku/solve.hpp"

namespace sudoku {

/// Puzzles, and where their results go. `solutions` may be empty.
struct SolveBuffers {
  std::span<const Grid> puzzles;
  std::span<SearchResult> results;
  std::span<Grid> solutions;
};

/// Searches the puzzles whose indexes are in `selection`, on the lanes.
void solveClassic(const SolveBuffers& buffers, std::span<const std::uint32_t> selection,
                  const SearchLimits& limits, const Kernel& kernel = activeKernel());

/// Takes over a classic search on which a lane ran out of patience.
SearchResult solveStubborn(const Candidates& start, const SearchLimits& limits, Grid* solution = nullptr);

}  // namespace sudoku
