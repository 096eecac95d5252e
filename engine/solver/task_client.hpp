#pragma once

#include <array>
#include <vector>

#include "engine/solver/lanes/query.hpp"

namespace sudoku {

/// For tasks whose next query depends on the last answer. It keeps one `Runner` going on each lane, until
/// all tasks are done. A runner has `start(task)`, `ask(query)` and `answer(result)`. Its `ask` returns false
/// when the task is done.
template <class Runner, class Task>
class TaskClient final : public Client {
 public:
  TaskClient(std::span<Task> tasks, const Runner& model) : waiting_(tasks), model_(model) {
    runners_.reserve(std::min<std::size_t>(tasks.size(), kMaxLanes));
  }

  bool ask(std::size_t lane, Query& query) override {
    Runner*& runner = inLane_[lane];
    while (runner == nullptr || !runner->ask(query)) {
      if (waiting_.empty()) {
        runner = nullptr;
        return false;
      }
      if (runner == nullptr) runner = &runners_.emplace_back(model_);
      runner->start(waiting_.front());
      waiting_ = waiting_.subspan(1);
    }
    return true;
  }

  void answer(std::size_t lane, const SearchResult& result) override { inLane_[lane]->answer(result); }

 private:
  std::span<Task> waiting_;
  const Runner& model_;
  /// It never outgrows what is reserved, so pointers into it stay valid.
  std::vector<Runner> runners_;
  std::array<Runner*, kMaxLanes> inLane_{};
};

}  // namespace sudoku
