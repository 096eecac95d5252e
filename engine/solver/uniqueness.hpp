#pragma once

#include "engine/solver/searcher.hpp"

namespace sudoku {

struct UniquenessTask {
  Grid puzzle;
  Grid solution = {};
  /// Up to the limit.
  SearchResult result = {};
};

/// A limit of 2 proves uniqueness; 1 only solves.
void searchEach(std::span<UniquenessTask> tasks, std::uint32_t limit, Searcher& searcher);

}  // namespace sudoku
