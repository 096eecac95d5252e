#pragma once

#include <algorithm>
#include <cstdint>
#include <functional>
#include <span>
#include <vector>

#include "engine/solver/searcher.hpp"

// Solving and counting many puzzles, as far as a searcher's limits say.
namespace sudoku {

/// A count with a higher limit is divided into branches, so that it fills all lanes, and all cores.
inline constexpr std::uint64_t kMostSolutionsUndivided = 1024;

/// Puzzles, one after the other, and where their results go. `solutions` may be empty, and so may
/// `pencilMarks`, or one be null.
struct SolveBuffers {
  std::span<const Digit> puzzles;
  std::span<SearchResult> results;
  std::span<Digit> solutions = {};
  std::span<const PencilMarks* const> pencilMarks = {};
};

/// What is left to search: whole puzzles, by their indexes, and branches. However it is divided, the counts
/// add up to the same.
struct OpenSearches {
  struct Part {
    Branch branch;
    std::uint32_t puzzle;
    /// The solutions after which it is divided again.
    std::uint32_t quota;
  };

  std::vector<std::uint32_t> puzzles = {};
  std::vector<Part> parts = {};

  bool empty() const { return puzzles.empty() && parts.empty(); }
};

/// Reaching the limit outweighs a part that gave up, so the order of the parts does not matter.
inline void addToSearch(SearchResult& total, const SearchResult& part, std::uint64_t limit) {
  total.count += std::min(part.count, limit - total.count);
  total.guesses += part.guesses;
  total.gaveUp = (total.gaveUp || part.gaveUp) && total.count < limit;
  // Which parts get to the limit first is chance. Their guesses are left out, so that a run's total is not.
  if (total.count == limit && limit > kMostSolutionsUndivided) total.guesses = 0;
}

/// Searches the puzzles whose indexes are in `selection`.
void solveEach(const SolveBuffers& buffers, std::span<const std::uint32_t> selection, Searcher searcher);

/// The same for puzzles that can take seconds. It returns those on which the lanes ran out of patience, whose
/// results hold only the guesses.
std::vector<std::uint32_t> tryOnLanes(const SolveBuffers& buffers, std::span<const std::uint32_t> selection,
                                      Searcher searcher);

/// Works `open` off and adds to the results, until `shouldPause` says so. That is asked often, and may raise
/// the results' counts.
void searchUntil(const SolveBuffers& buffers, OpenSearches& open, Searcher searcher,
                 const std::function<bool()>& shouldPause);

}  // namespace sudoku
