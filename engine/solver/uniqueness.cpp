#include "engine/solver/uniqueness.hpp"

#include <utility>

namespace sudoku {
namespace {

class OneSearch {
 public:
  explicit OneSearch(std::uint32_t limit) : limit_(limit) {}

  void start(UniquenessTask& task) {
    task_ = &task;
    start_ = Candidates::of(task.puzzle);
  }
  bool ask(Query& query) {
    if (task_ != nullptr)
      query = {.candidates = &start_, .solutions = {&task_->solution, 1}, .limit = limit_};
    return task_ != nullptr;
  }
  void hear(const Answer& answer) {
    std::exchange(task_, nullptr)->result = {answer.count, answer.guesses, answer.outOfPatience};
  }

 private:
  Candidates start_{};
  UniquenessTask* task_ = nullptr;
  std::uint32_t limit_;
};

}  // namespace

void searchEach(std::span<UniquenessTask> tasks, std::uint32_t limit, Searcher& searcher) {
  searcher.workOff(tasks, OneSearch(limit));
}

}  // namespace sudoku
