#include "engine/generator/digger.hpp"

#include <numeric>

#include "engine/generator/glance.hpp"

namespace sudoku {
namespace {

/// Cells that leave together.
struct DigOrbit {
  explicit DigOrbit(CellSet orbit) : all(orbit) {
    for (const Cell cell : orbit) members.at(size++) = cell;
  }
  std::span<const Cell> cells() const { return {members.data(), static_cast<std::size_t>(size)}; }

  CellSet all;
  std::array<Cell, 4> members{};
  int size = 0;
};

/// Digs one grid, pausing whenever it needs a solver. A given can go if no solution has another digit in its
/// cell; an orbit can go if each of its givens can, one after the other.
class Digger {
 public:
  Digger(const DigPlan& plan, std::span<const DigOrbit> orbits, const RuleSolver* rules)
      : plan_(&plan),
        orbits_(orbits),
        isClassic_(rules == nullptr),
        hasClassicHouses_(rules == nullptr || rules->constraints().hasClassicHouses()) {}

  void start(DigTask& task) {
    task_ = &task;
    clues_ = task.givens.size();
    next_ = orbitCount_ = 0;
    tested_ = 0;
    orbit_ = nullptr;
    for (int cell = 0; cell < kCellCount; ++cell)
      question_.bits[cell] = DigitSet::of(task.solution.digits[cell]).bits();
    for (const Cell cell : CellSet::all() - task.givens) question_.set(cell, DigitSet::all());
    glance_.reset(task.solution, task.givens);

    const CellSet doubtful = task.givens - task.needed;
    for (std::size_t orbit = 0; orbit < orbits_.size(); ++orbit) {
      order_[orbitCount_] = static_cast<std::uint8_t>(orbit);
      orbitCount_ += doubtful.contains(orbits_[orbit].all) ? 1 : 0;
    }
    const auto order = std::span(order_).first(orbitCount_);
    task.random.shuffle(order);
    if (plan_->classroom) bringTwoOfEachBoxForward(order);
  }

  bool ask(Query& query) {
    while (orbit_ != nullptr || takeNextOrbit()) {
      const Cell cell = orbit_->members[tested_];
      glance_.toggle(cell);
      // Further rules leave a single a single, but may forbid a swap.
      if (!plan_->unique || (hasClassicHouses_ && glance_.isImplied(cell))) {
        dropCell();
      } else if (isClassic_ && glance_.isInDoubt(cell)) {
        keepOrbit();
      } else {
        question_.set(cell, DigitSet::all() - task_->solution[cell]);
        query.candidates = &question_;
        // Another solution is usually close to the known one.
        query.guide = &task_->solution;
        return true;
      }
    }
    return false;
  }

  /// A given that was not shown to be spare stays, so the solution is unique in any case.
  void hear(const Answer& found) {
    task_->gaveUp |= found.outOfPatience;
    if (found.outOfPatience && plan_->endsOnGivingUp) next_ = orbitCount_;
    found.count != 0 || found.outOfPatience ? keepOrbit() : dropCell();
  }

 private:
  void keepOrbit() {
    for (const Cell cell : orbit_->cells().first(tested_ + 1)) {
      question_.set(cell, DigitSet::of(task_->solution[cell]));
      glance_.toggle(cell);
    }
    orbit_ = nullptr;
  }

  void dropCell() {
    question_.set(orbit_->members[tested_], DigitSet::all());
    if (++tested_ < orbit_->size) return;
    task_->givens -= orbit_->all;
    clues_ -= orbit_->size;
    orbit_ = nullptr;
  }

  void bringTwoOfEachBoxForward(std::span<std::uint8_t> order) const {
    std::array<int, 9> blanks{};
    std::size_t front = 0;
    for (std::uint8_t& orbit : order) {
      if (blanks[orbits_[orbit].members[0].box()] >= 2) continue;
      for (const Cell cell : orbits_[orbit].cells()) ++blanks[cell.box()];
      std::swap(order[front++], orbit);
    }
  }

  bool takeNextOrbit() {
    while (next_ < orbitCount_ && clues_ > task_->fewestClues) {
      const DigOrbit& orbit = orbits_[order_[next_++]];
      if (clues_ - orbit.size < task_->fewestClues || (plan_->classroom && wouldEmptyALine(orbit))) continue;
      orbit_ = &orbit;
      tested_ = 0;
      return true;
    }
    return false;
  }

  bool wouldEmptyALine(const DigOrbit& orbit) const {
    const CellSet left = task_->givens - orbit.all;
    return std::ranges::any_of(orbit.cells(), [&](Cell cell) {
      return !left.meets(kRows[cell.row()]) || !left.meets(kColumns[cell.column()]);
    });
  }

  Candidates question_{};
  Glance glance_;
  const DigPlan* plan_;
  std::span<const DigOrbit> orbits_;
  DigTask* task_ = nullptr;
  /// The one that is being tested, of whose cells the first have been found spare.
  const DigOrbit* orbit_ = nullptr;
  int tested_ = 0;
  std::size_t orbitCount_ = 0;
  std::size_t next_ = 0;
  int clues_ = 0;
  bool isClassic_;
  bool hasClassicHouses_;
  std::array<std::uint8_t, kCellCount> order_{};
};

}  // namespace

void dig(const DigPlan& plan, std::span<DigTask> tasks, Searcher& searcher) {
  const std::vector<DigOrbit> orbits(plan.orbits.begin(), plan.orbits.end());
  searcher.workOff(tasks, Digger(plan, orbits, searcher.rules));
}

}  // namespace sudoku
