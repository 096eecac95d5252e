#include "engine/generator/digger.hpp"

#include <numeric>
#include <vector>

#include "engine/generator/glance.hpp"
#include "engine/solver/classic_solver.hpp"

namespace sudoku {
namespace {

/// Digs one grid, pausing whenever it needs a solver. A given can go if no solution has another digit in its
/// cell; a group can go if each of its givens can, one after the other.
class Digger {
 public:
  void start(const DigPlan& plan, DigTask& task) {
    plan_ = &plan;
    task_ = &task;
    clues_ = kCellCount;
    givens_ = CellSet::all();
    group_ = untested_ = {};
    next_ = 0;
    if (plan.unique) question_ = Candidates::of(task.solution);
    if (plan.unique) glance_.reset(task.solution);
    hasClassicHouses_ = plan.rules == nullptr || plan.rules->constraints().hasClassicHouses();

    const auto order = std::span(order_).first(plan.orbits.size());
    std::iota(order.begin(), order.end(), std::uint8_t{0});
    task.random.shuffle(order);
    if (plan.classroom) bringTwoOfEachBoxForward(order);
  }

  /// Goes on until there is a question. Returns false when the puzzle is finished instead.
  bool advance() {
    while (!untested_.empty() || takeNextGroup()) {
      const Cell cell = untested_.first();
      // Further rules leave a single a single, but may forbid a swap.
      if (!plan_->unique || (hasClassicHouses_ && glance_.isImplied(cell, givens_))) {
        answer(false);
      } else if (plan_->rules == nullptr && glance_.isNeeded(cell, givens_)) {
        answer(true);
      } else {
        question_.set(cell, DigitSet::all() - task_->solution[cell]);
        return true;
      }
    }
    task_->puzzle = {};
    for (const Cell cell : givens_) task_->puzzle[cell] = task_->solution[cell];
    return false;
  }

  /// Has this a solution?
  const Candidates& question() const { return question_; }
  /// Another solution is usually close to the known one, which therefore guides the guesses.
  const Grid& guide() const { return task_->solution; }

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

 private:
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
    while (next_ < plan_->orbits.size() && clues_ > task_->fewestClues) {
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
  const DigPlan* plan_ = nullptr;
  DigTask* task_ = nullptr;
  std::size_t next_ = 0;
  int clues_ = 0;
  bool hasClassicHouses_ = true;
  std::array<std::uint8_t, kCellCount> order_{};
};

/// Answers a digger's question with the rule solver, and returns the guesses made.
std::uint64_t answerAlone(Digger& digger, const RuleSolver* rules, const SearchLimits& limits) {
  const SearchResult result =
      rules == nullptr ? solveStubborn(digger.question(), {})
                       : rules->search(digger.question(), {.guesses = limits.guesses, .stop = limits.stop},
                                       nullptr, &digger.guide());
  // A given that was not shown to be spare stays, so the solution is unique in any case.
  digger.answer(result.count != 0 || result.gaveUp);
  return result.guesses;
}

/// Keeps as many diggers going as there are lanes.
class DigClient final : public LaneClient {
 public:
  DigClient(const DigPlan& plan, std::span<DigTask> tasks, const SearchLimits& limits)
      : plan_(plan), limits_(limits), waiting_(tasks) {
    for (Digger& digger : diggers_) unused_.push_back(&digger);
    if (plan.rules != nullptr) extraHouses_ = plan.rules->constraints().extraHouses();
  }

  std::span<const CellSet> extraHouses() const override { return extraHouses_; }

  bool ask(int lane, Query& query) override {
    while (ready_.empty() && !waiting_.empty()) {
      Digger& digger = *unused_.back();
      unused_.pop_back();
      digger.start(plan_, waiting_.front());
      waiting_ = waiting_.subspan(1);
      advance(digger);
    }
    if (ready_.empty()) return false;
    const Digger* digger = inLane_[lane] = ready_.back();
    ready_.pop_back();
    query = {.candidates = &digger->question(), .guide = &digger->guide()};
    return true;
  }

  void answer(int lane, const Answer& answer) override {
    Digger& digger = *inLane_[lane];
    guesses_ += answer.guesses;
    if (answer.outOfPatience) {
      guesses_ += answerAlone(digger, plan_.rules, limits_);
    } else {
      digger.answer(answer.count != 0);
    }
    advance(digger);
  }

  std::uint64_t guesses() const { return guesses_; }

 private:
  void advance(Digger& digger) { (digger.advance() ? ready_ : unused_).push_back(&digger); }

  const DigPlan& plan_;
  const SearchLimits& limits_;
  std::vector<CellSet> extraHouses_;
  std::span<DigTask> waiting_;
  std::vector<Digger> diggers_{kMaxLanes};
  std::vector<Digger*> unused_;
  std::vector<Digger*> ready_;
  std::array<Digger*, kMaxLanes> inLane_{};
  std::uint64_t guesses_ = 0;
};

}  // namespace

std::uint64_t dig(const DigPlan& plan, std::span<DigTask> tasks, const SearchLimits& limits) {
  if (plan.rules == nullptr || plan.rules->constraints().onlyAddsHouses()) {
    DigClient client(plan, tasks, limits);
    activeKernel().search(client);
    return client.guesses();
  }

  std::uint64_t guesses = 0;
  Digger digger;
  for (DigTask& task : tasks) {
    for (digger.start(plan, task); digger.advance();) guesses += answerAlone(digger, plan.rules, limits);
  }
  return guesses;
}

}  // namespace sudoku
