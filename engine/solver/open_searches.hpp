#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

#include "sudoku/solve.hpp"

namespace sudoku {

/// A lane stops after this many solutions and shares its open branches, so one long count fills all lanes.
inline constexpr std::uint32_t kSolutionsPerQuery = 256;

/// What is left to search: whole puzzles, by their indexes, and branches. However it is divided, the counts
/// add up to the same.
template <class State>
struct OpenSearches {
  struct Branch {
    State candidates;
    std::uint32_t puzzle;
  };

  std::vector<std::uint32_t> puzzles = {};
  std::vector<Branch> branches = {};

  bool empty() const { return puzzles.empty() && branches.empty(); }
};

/// Reaching the limit outweighs a part that gave up, so the order of the parts does not matter.
inline void addToSearch(SearchResult& total, const SearchResult& part, std::uint64_t limit) {
  total.count += std::min(part.count, limit - total.count);
  total.guesses += part.guesses;
  total.gaveUp = (total.gaveUp || part.gaveUp) && total.count < limit;
}

/// Whether the rest of a search cannot change its result. A stop makes it give up.
inline bool isSettled(SearchResult& result, const SearchLimits& limits) {
  if (result.count == limits.solutions) return true;
  if (!limits.stop.stop_requested()) return result.gaveUp && limits.solutions == kNoLimit;
  return result.gaveUp = true;
}

}  // namespace sudoku
