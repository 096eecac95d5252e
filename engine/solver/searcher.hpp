#pragma once

#include <array>
#include <vector>

#include "engine/solver/lanes/kernel.hpp"
#include "engine/solver/rule_solver.hpp"

namespace sudoku {

/// The rules under which something is searched, and how far.
struct Searcher {
  /// Null for classic Sudoku.
  const RuleSolver* rules = nullptr;
  /// Its guesses bound only searches under extra rules.
  SearchLimits limits = {};
  /// All that have been made.
  std::uint64_t guesses = 0;

  const RuleSolver& solver() const { return rules != nullptr ? *rules : classicRuleSolver(); }
  bool usesLanes() const { return rules == nullptr || rules->laneRules() != nullptr; }

  /// On the lanes as far as they go, and otherwise with the rule solver. So a query's candidates must last
  /// until its answer, which is out of patience only if the search has given up.
  void answer(LaneClient& client);

  /// Keeps one `Inquirer` going on each lane, until all tasks are done. It has `start(task)`, `ask(query)`,
  /// which returns false when the task is done instead, and `hear(answer)`.
  template <class Inquirer, class Task>
  void workOff(std::span<Task> tasks, const Inquirer& model) {
    struct Client final : LaneClient {
      Client(std::span<Task> all, const Inquirer& each)
          : waiting(all), inquirers(std::min<std::size_t>(all.size(), kMaxLanes), each) {
        for (Inquirer& inquirer : inquirers) unused.push_back(&inquirer);
      }

      bool ask(int lane, Query& query) override {
        while (!answered.empty() || startNext()) {
          Inquirer* inquirer = answered.back();
          answered.pop_back();
          inLane[lane] = inquirer;
          if (inquirer->ask(query)) return true;
          unused.push_back(inquirer);
        }
        return false;
      }

      void answer(int lane, const Answer& answer) override {
        inLane[lane]->hear(answer);
        answered.push_back(inLane[lane]);
      }

      bool startNext() {
        if (waiting.empty()) return false;
        answered.push_back(unused.back());
        unused.pop_back();
        answered.back()->start(waiting.front());
        waiting = waiting.subspan(1);
        return true;
      }

      std::span<Task> waiting;
      std::vector<Inquirer> inquirers;
      std::vector<Inquirer*> unused;
      std::vector<Inquirer*> answered;
      std::array<Inquirer*, kMaxLanes> inLane{};
    } client(tasks, model);
    answer(client);
  }
};

}  // namespace sudoku
