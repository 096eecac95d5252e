#include "engine/shapes/shaped_digger.hpp"

namespace sudoku {
namespace {

/// As `Digger`.
class ShapedDigger {
 public:
  explicit ShapedDigger(std::span<const Orbit> orbits) : orbits_(orbits) {}

  void start(ShapedDigTask& task) {
    task_ = &task;
    question_ = ShapedCandidates::of(task.puzzle);
    clues_ = task.puzzle.clueCount();
    order_.clear();
    for (const Orbit& orbit : orbits_) {
      if (task.puzzle.digits[orbit[0]] != kBlank) order_.push_back(&orbit);
    }
    task.random.shuffle(order_);
    tested_ = 0;
  }

  bool ask(ShapedQuery& query) {
    constexpr std::uint32_t kHastyPatience = 4;
    while (!order_.empty() && clues_ - std::ssize(*order_.back()) < task_->fewestClues) order_.pop_back();
    if (order_.empty()) return false;
    question_.bits[cell()] = ShapedCandidates::allOf(task_->puzzle.shape) ^ givenIn(cell());
    query.candidates = &question_;
    query.guide = task_->solution.digits.data();
    query.isOnlyForLanes = task_->isHasty;
    if (task_->isHasty) query.patience = kHastyPatience;
    return true;
  }

  void hear(const ShapedAnswer& found) {
    task_->guesses += found.guesses;
    task_->gaveUp |= found.outOfPatience;
    const Orbit& orbit = *order_.back();
    if (found.count != 0 || found.outOfPatience) {
      for (const int each : orbit) question_.bits[each] = givenIn(each);
    } else {
      question_.bits[cell()] |= givenIn(cell());
      if (++tested_ < orbit.size()) return;
      for (const int each : orbit) task_->puzzle.digits[each] = kBlank;
      clues_ -= std::ssize(orbit);
    }
    order_.pop_back();
    tested_ = 0;
  }

 private:
  int cell() const { return (*order_.back())[tested_]; }
  std::uint16_t givenIn(int cell) const { return ShapedCandidates::only(task_->puzzle.digits[cell]); }

  ShapedCandidates question_{};
  std::span<const Orbit> orbits_;
  /// The last is being tested.
  std::vector<const Orbit*> order_;
  ShapedDigTask* task_ = nullptr;
  std::size_t tested_ = 0;
  std::ptrdiff_t clues_ = 0;
};

}  // namespace

void dig(std::span<const Orbit> orbits, std::span<ShapedDigTask> tasks, ShapedSearcher& searcher) {
  searcher.workOff(tasks, ShapedDigger(orbits));
}

}  // namespace sudoku
