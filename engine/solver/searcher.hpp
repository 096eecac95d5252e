#pragma once

#include "engine/solver/inquirers.hpp"
#include "engine/solver/rule_solver.hpp"

namespace sudoku {

/// The rules under which something is searched, and how far.
struct Searcher {
  using State = Candidates;

  /// Null for classic Sudoku.
  const RuleSolver* rules = nullptr;
  /// Its guesses bound only searches under extra rules.
  SearchLimits limits = {};
  /// All that have been made.
  std::uint64_t guesses = 0;

  const RuleSolver& solver() const { return rules != nullptr ? *rules : classicRuleSolver(); }
  bool usesLanes() const { return rules == nullptr || rules->laneRules() != nullptr; }

  /// On the lanes as far as they go, and otherwise with the rule solver. So a query must have candidates,
  /// which last until its answer, which is out of patience only if the search has given up.
  void answer(LaneClient& client);

  template <class Inquirer, class Task>
  void workOff(std::span<Task> tasks, const Inquirer& model) {
    Inquirers<Query, Inquirer, Task> client(tasks, model);
    answer(client);
  }
};

}  // namespace sudoku
