#pragma once

#include <cstdint>
#include <span>
#include <string_view>

#include "engine/core/bit_rows.hpp"
#include "engine/core/candidates.hpp"
#include "engine/solver/lanes/lane_rules.hpp"
#include "engine/solver/lanes/shaped_query.hpp"

namespace sudoku {

inline constexpr int kMaxLanes = 32;

/// Guesses without a new solution after which a lane is better relieved by the rule solver, which learns
/// from its failures. Even the hardest known puzzles seldom get this far.
inline constexpr std::uint32_t kLanePatience = 768;

/// The candidates that occur in some solutions.
struct Census {
  Candidates once{};
  /// In at least two of them.
  Candidates twice{};

  [[gnu::always_inline]] void add(const Candidates& solution) {
    twice.addCommon(once, solution);
    once.add(solution);
  }
};

struct Answer {
  std::uint32_t count = 0;
  std::uint32_t guesses = 0;
  bool outOfPatience = false;
  /// The branches left unsearched on reaching the limit. Valid until the lane's next query.
  std::span<const Candidates> openBranches;
};

/// One search for one lane.
struct Query {
  using Answer = sudoku::Answer;

  /// Where to start: one of the two. It is read before the next query is asked for.
  const Grid* givens = nullptr;
  const Candidates* candidates = nullptr;
  /// If set, a guess takes the first candidate from this grid's digit upwards.
  const Grid* guide = nullptr;
  /// Gets as many solutions as it has room for.
  std::span<Grid> solutions = {};
  /// If set, every solution is added to it, and guesses prefer what it does not yet have twice.
  Census* census = nullptr;
  std::uint32_t limit = 1;
  std::uint32_t patience = kLanePatience;
};

/// Keeps the lanes busy. A lane's answer never depends on the other lanes or on the kernel.
template <class AnyQuery>
class ClientOf {
 public:
  /// Fills in a query for an idle lane, which stays in its place until the answer. A search ends when every
  /// lane is idle and this returns false.
  virtual bool ask(int lane, AnyQuery& query) = 0;
  virtual void answer(int lane, const typename AnyQuery::Answer& answer) = 0;

 protected:
  ~ClientOf() = default;
};
using LaneClient = ClientOf<Query>;
using ShapedClient = ClientOf<ShapedQuery>;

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
  int lanes;
  void (*search)(LaneClient& client, const LaneRules& rules);
  void (*searchShaped)(ShapedClient& client, Shape shape);
  /// Copies each puzzle with some of its hidden singles filled in, and says whether that has solved it.
  void (*fillSingles)(std::span<const Grid* const> puzzles, std::span<Grid* const> results,
                      std::span<bool> solved);
  /// Assumes each candidate in turn, and follows the singles. Its row gets the candidates that are then
  /// false, or all if that is a contradiction. One more row gets those for which it is.
  void (*tryAll)(const Trials& trials, BitRows& rows);
};

/// The kernels that this CPU can run, the fastest first.
std::span<const Kernel> availableKernels();

/// The fastest kernel, or the one that SUDOKU_KERNEL names. Throws if that one is not available.
const Kernel& activeKernel();

}  // namespace sudoku
