#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <string_view>

#include "engine/core/bit_rows.hpp"
#include "engine/solver/lanes/lane_rules.hpp"
#include "engine/solver/lanes/query.hpp"

namespace sudoku {

/// Answers a query that the lanes cannot, or on which they have run out of patience.
using Fallback = std::function<SearchResult(const Query&)>;

/// Numbered candidates, in groups of which exactly one is true.
struct Trials {
  std::size_t candidates;
  /// Those of each group, the smallest groups first.
  const std::uint16_t* members;
  std::array<std::size_t, 10> groupsOfSize = {};
};

/// The lane solver, compiled for one instruction set.
struct Kernel {
  std::string_view name;
  /// The classic 9x9 puzzles that it searches at once.
  int lanes;
  /// Answers all of a client's queries, and returns their guesses. `rules` is null for classic puzzles.
  std::uint64_t (*search)(Client& client, Shape shape, const LaneRules* rules, const Fallback& fallback);
  /// Solves those of some classic 9x9 puzzles that a few sweeps finish, for as long as that saves time, and
  /// returns the indexes of the others. Their results and solutions hold rubbish. `solutions` may be null.
  std::vector<std::uint32_t> (*solveEasy)(const Digit* puzzles, std::span<const std::uint32_t> indexes,
                                          SearchResult* results, Digit* solutions);
  /// Assumes each candidate in turn, and follows the singles. Its row gets the candidates that are then
  /// false, or all if that is a contradiction. One more row gets those for which it is.
  void (*tryAll)(const Trials& trials, BitRows& rows);
};

/// The kernels that this CPU can run, the fastest first.
std::span<const Kernel> availableKernels();

/// The fastest kernel, or the one that SUDOKU_KERNEL names. Throws if that one is not available.
const Kernel& activeKernel();

}  // namespace sudoku
