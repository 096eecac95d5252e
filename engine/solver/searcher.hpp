#pragma once

#include "engine/solver/lanes/kernel.hpp"
#include "engine/solver/rule_solver.hpp"
#include "engine/solver/task_client.hpp"

namespace sudoku {

/// Answers queries about puzzles of one shape and one set of rules: on the lanes as far as they go, and then
/// with a fallback solver, which learns from its dead ends. That is the rule solver for 9x9, and the learner
/// for other shapes.
struct Searcher {
  /// Null for classic Sudoku. Only 9x9 has rules.
  const RuleSolver* rules = nullptr;
  /// Where a query has no `mostGuesses`, these guesses bound the fallback solver, unless the puzzle is a
  /// classic 9x9, whose searches all end soon.
  SearchLimits limits = {};
  Shape shape = {};
  /// The guesses of all its answers so far.
  std::uint64_t guesses = 0;
  /// Null for the active one.
  const Kernel* forcedKernel = nullptr;

  const RuleSolver& solver() const { return rules != nullptr ? *rules : classicRuleSolver(); }
  const Kernel& kernel() const { return forcedKernel != nullptr ? *forcedKernel : activeKernel(); }
  bool usesLanes() const { return rules == nullptr || rules->laneRules() != nullptr; }

  void answer(Client& client);
  /// Returns the result of each.
  std::vector<SearchResult> answerEach(std::span<const Query> queries);
  /// With up to `limit` solutions, of which `solution` gets the first.
  SearchResult search(GridView puzzle, std::uint32_t limit, Digit* solution = nullptr);

  template <class Runner, class Task>
  void runTasks(std::span<Task> tasks, const Runner& model) {
    TaskClient<Runner, Task> client(tasks, model);
    answer(client);
  }
};

}  // namespace sudoku
