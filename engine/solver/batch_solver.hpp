#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <vector>

#include "engine/solver/lanes/kernel.hpp"
#include "engine/solver/open_searches.hpp"

namespace sudoku {

class RuleSolver;

/// Puzzles, and where their results go. `solutions` may be empty, and so may `pencilMarks`, or one be null.
struct SolveBuffers {
  std::span<const Grid> puzzles;
  std::span<SearchResult> results;
  std::span<Grid> solutions;
  std::span<const PencilMarks* const> pencilMarks = {};

  Candidates startOf(std::uint32_t puzzle) const {
    return Candidates::of(puzzles[puzzle], pencilMarks.empty() ? nullptr : pencilMarks[puzzle]);
  }
};

/// Searches the puzzles whose indexes are in `selection`, on the lanes.
void solveClassic(const SolveBuffers& buffers, std::span<const std::uint32_t> selection,
                  const SearchLimits& limits, const Kernel& kernel = activeKernel());

/// The same with pencil marks, and under `rules`, which must fit the lanes and have no restrictions. Such
/// puzzles can take seconds, so it returns those on which a lane ran out of patience. Their results hold only
/// the guesses.
std::vector<std::uint32_t> tryOnLanes(const SolveBuffers& buffers, std::span<const std::uint32_t> selection,
                                      const SearchLimits& limits, const RuleSolver& rules,
                                      const Kernel& kernel = activeKernel());

// These two work `open` off and add to the results, until `shouldPause` says so. That is asked often, and may
// raise the results' counts. `rules` are as above, or null for classic puzzles.
void searchOnLanesUntil(const SolveBuffers& buffers, OpenSearches<Candidates>& open,
                        const SearchLimits& limits, const RuleSolver* rules,
                        const std::function<bool()>& shouldPause);
void searchByRulesUntil(const SolveBuffers& buffers, OpenSearches<Candidates>& open,
                        const SearchLimits& limits,
                        const std::function<const RuleSolver&(std::uint32_t puzzle)>& solverFor,
                        const std::function<bool()>& shouldPause);

}  // namespace sudoku
