#pragma once

#include <cstdint>
#include <limits>
#include <span>
#include <stop_token>

#include "sudoku/grid.hpp"

namespace sudoku {

inline constexpr std::uint64_t kNoLimit = std::numeric_limits<std::uint64_t>::max();

struct SearchLimits {
  /// Stop at this many solutions: 1 solves, 2 proves uniqueness. At least 1.
  std::uint64_t solutions = 1;
  /// Give up after this many guesses without a new solution.
  std::uint64_t guesses = 100'000'000;
  /// Gives up from another thread.
  std::stop_token stop = {};
};

struct SearchResult {
  /// The solutions found, at most the limit. After giving up it is only a lower bound.
  std::uint64_t count = 0;
  std::uint64_t guesses = 0;
  bool gaveUp = false;
};

/// Searches classic puzzles, many at once, on the calling thread.
/// `results` has a place for each puzzle. So has `solutions`, unless it is empty; it gets a solution of each
/// puzzle that has one, and rubbish for the others, and must not overlap `puzzles`.
/// Throws `std::invalid_argument` if the sizes differ, or the variable SUDOKU_KERNEL names no kernel.
void solveBatch(std::span<const Grid> puzzles, const SearchLimits& limits, std::span<SearchResult> results,
                std::span<Grid> solutions = {});

class ValidationEngine;

/// Searches one puzzle under any rules, of which there must be some. `solution`, if given, gets the first
/// solution.
SearchResult solve(const Grid& puzzle, const ValidationEngine& rules, const SearchLimits& limits,
                   Grid* solution = nullptr);

}  // namespace sudoku
