#pragma once

#include <array>
#include <vector>

#include "engine/solver/lanes/query.hpp"

namespace sudoku {

/// For tasks whose next query depends on the last answer. It keeps one `Inquirer` going on each lane, until
/// all tasks are done. That has `start(task)`, `ask(query)`, which returns false when the task is done
/// instead, and `hear(result)`.
template <class Inquirer, class Task>
class Inquirers final : public Client {
 public:
  Inquirers(std::span<Task> tasks, const Inquirer& model) : waiting_(tasks), model_(model) {
    inquirers_.reserve(std::min<std::size_t>(tasks.size(), kMaxLanes));
  }

  bool ask(std::size_t lane, Query& query) override {
    Inquirer*& inquirer = inLane_[lane];
    while (inquirer == nullptr || !inquirer->ask(query)) {
      if (waiting_.empty()) {
        inquirer = nullptr;
        return false;
      }
      if (inquirer == nullptr) inquirer = &inquirers_.emplace_back(model_);
      inquirer->start(waiting_.front());
      waiting_ = waiting_.subspan(1);
    }
    return true;
  }

  void answer(std::size_t lane, const SearchResult& result) override { inLane_[lane]->hear(result); }

 private:
  std::span<Task> waiting_;
  const Inquirer& model_;
  /// It never outgrows what is reserved, so they stay in their places.
  std::vector<Inquirer> inquirers_;
  std::array<Inquirer*, kMaxLanes> inLane_{};
};

}  // namespace sudoku
