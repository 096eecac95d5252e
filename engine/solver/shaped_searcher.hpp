#pragma once

#include <functional>

#include "engine/solver/inquirers.hpp"
#include "engine/solver/open_searches.hpp"

namespace sudoku {

/// As `Searcher`, for classic puzzles of any shape: on the lanes as far as they go, and then with the
/// learner.
struct ShapedSearcher {
  using State = ShapedCandidates;

  Shape shape;
  SearchLimits limits = {};
  /// All that have been made.
  std::uint64_t guesses = 0;
  /// Null for the active one.
  const Kernel* kernel = nullptr;

  void answer(ShapedClient& client);

  template <class Inquirer, class Task>
  void workOff(std::span<Task> tasks, const Inquirer& model) {
    Inquirers<ShapedQuery, Inquirer, Task> client(tasks, model);
    answer(client);
  }
};

/// As `SolveBuffers`, with one grid after the other.
struct ShapedBuffers {
  std::span<const Digit> puzzles;
  std::span<SearchResult> results;
  std::span<Digit> solutions;
};

/// Works `open` off and adds to the results, until `shouldPause` says so.
void searchShapedUntil(const ShapedBuffers& buffers, OpenSearches<ShapedCandidates>& open,
                       ShapedSearcher searcher, const std::function<bool()>& shouldPause = {});

/// With up to `limit` solutions.
SearchResult searchShaped(GridView puzzle, std::uint64_t limit, const ShapedSearcher& searcher,
                          Digit* solution = nullptr);

}  // namespace sudoku
