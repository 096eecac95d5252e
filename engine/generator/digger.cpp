#include "engine/generator/digger.hpp"

#include <numeric>

#include "engine/generator/glance.hpp"

namespace sudoku {
namespace {

/// Digs one grid, pausing whenever it needs a solver. A given can go if no solution has another digit in its
/// cell; a group can go if each of its givens can, one after the other.
class Digger {
 public:
  Digger(const DigPlan& plan, const RuleSolver* rules)
      : plan_(&plan),
        isClassic_(rules == nullptr),
        hasClassicHouses_(rules == nullptr || rules->constraints().hasClassicHouses()) {}

  void start(DigTask& task) {
    task_ = &task;
    givens_ = task.givens;
    clues_ = givens_.size();
    group_ = untested_ = {};
    next_ = orbitCount_ = 0;
    if (plan_->unique) {
      question_ = Candidates::of(task.solution);
      for (const Cell cell : CellSet::all() - givens_) question_.set(cell, DigitSet::all());
      glance_.reset(task.solution);
    }

    const CellSet doubtful = givens_ - task.needed;
    for (std::size_t orbit = 0; orbit < plan_->orbits.size(); ++orbit) {
      order_[orbitCount_] = static_cast<std::uint8_t>(orbit);
      orbitCount_ += doubtful.contains(plan_->orbits[orbit]) ? 1 : 0;
    }
    const auto order = std::span(order_).first(orbitCount_);
    task.random.shuffle(order);
    if (plan_->classroom) bringTwoOfEachBoxForward(order);
  }

  bool ask(Query& query) {
    while (!untested_.empty() || takeNextGroup()) {
      const Cell cell = untested_.first();
      // Further rules leave a single a single, but may forbid a swap.
      if (!plan_->unique || (hasClassicHouses_ && glance_.isImplied(cell, givens_))) {
        answer(false);
      } else if (isClassic_ && glance_.isNeeded(cell, givens_)) {
        answer(true);
      } else {
        question_.set(cell, DigitSet::all() - task_->solution[cell]);
        query.candidates = &question_;
        // Another solution is usually close to the known one.
        query.guide = &task_->solution;
        return true;
      }
    }
    task_->givens = givens_;
    return false;
  }

  /// A given that was not shown to be spare stays, so the solution is unique in any case.
  void hear(const Answer& found) {
    task_->gaveUp |= found.outOfPatience;
    if (found.outOfPatience && plan_->endsOnGivingUp) next_ = orbitCount_;
    answer(found.count != 0 || found.outOfPatience);
  }

 private:
  void answer(bool hasSolution) {
    if (hasSolution) {
      for (const Cell cell : group_) question_.set(cell, DigitSet::of(task_->solution[cell]));
      clues_ += (group_ - untested_).size();
      givens_ |= group_;
      untested_ = {};
      return;
    }
    question_.set(untested_.first(), DigitSet::all());
    givens_.erase(untested_.first());
    untested_ = untested_.withoutFirst();
    --clues_;
  }

  void bringTwoOfEachBoxForward(std::span<std::uint8_t> order) const {
    std::array<int, 9> blanks{};
    std::size_t front = 0;
    for (std::uint8_t& orbit : order) {
      if (blanks[plan_->orbits[orbit].first().box()] >= 2) continue;
      for (const Cell cell : plan_->orbits[orbit]) ++blanks[cell.box()];
      std::swap(order[front++], orbit);
    }
  }

  bool takeNextGroup() {
    while (next_ < orbitCount_ && clues_ > task_->fewestClues) {
      group_ = plan_->orbits[order_[next_++]];
      if (group_.hasSeveral() && clues_ - group_.size() < task_->fewestClues) continue;
      if (plan_->classroom && wouldEmptyALine()) continue;
      untested_ = group_;
      return true;
    }
    return false;
  }

  bool wouldEmptyALine() const {
    const CellSet left = givens_ - group_;
    return std::any_of(group_.begin(), CellSet::end(), [&](Cell cell) {
      return !left.meets(kRows[cell.row()]) || !left.meets(kColumns[cell.column()]);
    });
  }

  Candidates question_{};
  Glance glance_;
  CellSet givens_;
  CellSet group_;
  CellSet untested_;
  const DigPlan* plan_;
  DigTask* task_ = nullptr;
  std::size_t orbitCount_ = 0;
  std::size_t next_ = 0;
  int clues_ = 0;
  bool isClassic_;
  bool hasClassicHouses_;
  std::array<std::uint8_t, kCellCount> order_{};
};

}  // namespace

void dig(const DigPlan& plan, std::span<DigTask> tasks, Searcher& searcher) {
  searcher.workOff(tasks, Digger(plan, searcher.rules));
}

}  // namespace sudoku
