#pragma once

#include <array>
#include <vector>

#include "engine/solver/lanes/kernel.hpp"

namespace sudoku {

/// Keeps one `Inquirer` going on each lane, until all tasks are done. It has `start(task)`, `ask(query)`,
/// which returns false when the task is done instead, and `hear(answer)`.
template <class AnyQuery, class Inquirer, class Task>
class Inquirers final : public ClientOf<AnyQuery> {
 public:
  Inquirers(std::span<Task> tasks, const Inquirer& model)
      : waiting_(tasks), inquirers_(std::min<std::size_t>(tasks.size(), kMaxLanes), model) {
    for (Inquirer& inquirer : inquirers_) unused_.push_back(&inquirer);
  }

  bool ask(int lane, AnyQuery& query) override {
    while (!answered_.empty() || startNext()) {
      Inquirer* inquirer = answered_.back();
      answered_.pop_back();
      inLane_[lane] = inquirer;
      if (inquirer->ask(query)) return true;
      unused_.push_back(inquirer);
    }
    return false;
  }

  void answer(int lane, const typename AnyQuery::Answer& answer) override {
    inLane_[lane]->hear(answer);
    answered_.push_back(inLane_[lane]);
  }

 private:
  bool startNext() {
    if (waiting_.empty()) return false;
    answered_.push_back(unused_.back());
    unused_.pop_back();
    answered_.back()->start(waiting_.front());
    waiting_ = waiting_.subspan(1);
    return true;
  }

  std::span<Task> waiting_;
  std::vector<Inquirer> inquirers_;
  std::vector<Inquirer*> unused_;
  std::vector<Inquirer*> answered_;
  std::array<Inquirer*, kMaxLanes> inLane_{};
};

}  // namespace sudoku
