#include "engine/generator/additions.hpp"

#include <optional>

#include "engine/core/givens.hpp"

namespace sudoku {
namespace {

/// Two solutions that agree in a cell rule that digit out, so a few searches dispose of most candidates. The
/// rest are searched cell by cell, and what has been searched to the end is taken out of all later searches.
class AdditionFinder {
 public:
  explicit AdditionFinder(const Constraints& constraints) : constraints_(&constraints) {}

  void start(AdditionTask& task) {
    task_ = &task;
    const CellSet givens = givensOf(task.puzzle);
    PerDigit<CellSet> closed{};
    for (const Cell given : givens) closed[task.puzzle[given]] |= constraints_->peers(given);
    unsearched_ = Candidates::of(task.puzzle);
    for (const Digit digit : kDigits) {
      for (const Cell cell : closed[digit] - givens) unsearched_.set(cell, unsearched_[cell] - digit);
    }
    census_ = {};
    counted_ = {};
    openCells_ = task.cells;
    cell_.reset();
  }

  bool ask(Query& query) {
    if (cell_) chooseCell();
    if (openCells_.empty()) {
      for (const Cell cell : task_->cells) task_->sole.set(cell, counted_[cell] - census_.twice[cell]);
      task_->shared = census_.twice;
      return false;
    }
    // With more solutions than digits, at least one of those is ruled out.
    limit_ = cell_ ? unsearched_[*cell_].size() + 2 : kFirstLimit;
    census_.once = {};
    query = {.candidates = &unsearched_, .census = &census_, .limit = limit_};
    return true;
  }

  void hear(const Answer& answer) {
    const bool isWhole = answer.count < limit_;
    census_.twice.addCommon(counted_, census_.once);
    if (isWhole) counted_.add(census_.once);
    if (cell_) unsearched_.set(*cell_, isWhole ? before_ - unsearched_[*cell_] : before_);
    task_->gaveUp = answer.outOfPatience;
    if (task_->gaveUp) counted_ = {};
    if (task_->gaveUp || (cell_ ? unsearched_[*cell_].empty() : isWhole)) openCells_ = {};
    cell_ = cell_.value_or(Cell());
  }

 private:
  /// Where a puzzle has few solutions, finding them all is the quickest way.
  static constexpr std::uint32_t kFirstLimit = 24;

  void chooseCell() {
    for (; !openCells_.empty(); openCells_ = openCells_.withoutFirst()) {
      cell_ = openCells_.first();
      before_ = unsearched_[*cell_];
      if (const DigitSet open = before_ - census_.twice[*cell_]; !open.empty())
        return unsearched_.set(*cell_, open);
    }
  }

  Candidates unsearched_{};
  Census census_;
  /// Those in the solutions of what has been searched to the end.
  Candidates counted_{};
  CellSet openCells_;
  const Constraints* constraints_;
  AdditionTask* task_ = nullptr;
  std::uint32_t limit_ = 0;
  /// The one that the search is narrowed in, and its digits before that. None in the first search.
  std::optional<Cell> cell_;
  DigitSet before_;
};

}  // namespace

void findAdditions(std::span<AdditionTask> tasks, Searcher& searcher) {
  searcher.workOff(tasks, AdditionFinder(searcher.solver().constraints()));
}

}  // namespace sudoku
