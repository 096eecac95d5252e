#include "engine/shapes/shaped_digger.hpp"

#include <numeric>

#include "engine/generator/retries.hpp"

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

/// Drops the givens whose group is not whole, and returns whether that leaves one solution.
bool keepWholeOrbits(std::span<const Orbit> orbits, MinimizeTaskOf<ShapedGrid>& task,
                     ShapedSearcher& searcher) {
  ShapedGrid symmetric = task.puzzle;
  for (const Orbit& orbit : orbits) {
    if (std::ranges::none_of(orbit, [&](int cell) { return symmetric.digits[cell] == kBlank; })) continue;
    for (const int cell : orbit) symmetric.digits[cell] = kBlank;
  }
  if (symmetric == task.puzzle) return true;
  const SearchResult result = searchShaped(symmetric, 2, searcher);
  searcher.guesses += result.guesses;
  if (result.count == 1 && !result.gaveUp) {
    task.puzzle = symmetric;
    return true;
  }
  task.end = result.gaveUp ? MinimizeEnd::OutOfGuesses : MinimizeEnd::NotSymmetric;
  return false;
}

}  // namespace

void dig(std::span<const Orbit> orbits, std::span<ShapedDigTask> tasks, ShapedSearcher& searcher) {
  searcher.workOff(tasks, ShapedDigger(orbits));
}

void minimizeEach(const MinimizeRequest& request, std::span<MinimizeTaskOf<ShapedGrid>> tasks,
                  ShapedSearcher& searcher) {
  const Shape shape = searcher.shape;
  const Range clues = request.clues.value_or(Range{0, shape.cellCount()});
  const std::vector<Orbit> orbits = orbitsOf(request.symmetry, shape);
  const bool isPossible =
      !listClueCounts(orbits, std::max(clues.least, fewestCluesOf(shape)), clues.most).empty();
  Retries retries(tasks.size(), mostMinimizeAttempts(shape), shape.side() < 10);
  for (std::size_t index = 0; index < tasks.size(); ++index) {
    if (!isPossible) tasks[index].end = MinimizeEnd::Impossible;
    if (!isPossible || !keepWholeOrbits(orbits, tasks[index], searcher)) retries.close(index);
  }

  std::vector<ShapedDigTask> digs;
  for (std::span<const Attempt> round;
       !(round = retries.planRound()).empty() && !searcher.limits.stop.stop_requested(); digs.clear()) {
    for (const auto [index, number] : round)
      digs.push_back(
          {tasks[index].puzzle, tasks[index].solution, tasks[index].random.fork(number), clues.least});
    dig(orbits, digs, searcher);
    for (std::size_t i = 0; i < round.size(); ++i) {
      if (retries.isClosed(round[i].index)) continue;
      auto& task = tasks[round[i].index];
      task.end = endOfAttempt(digs[i].gaveUp, clues.contains(digs[i].puzzle.clueCount()), task.puzzle,
                              digs[i].puzzle, clues);
      if (task.end == MinimizeEnd::Made) task.puzzle = digs[i].puzzle;
      if (task.end != MinimizeEnd::OutOfAttempts) retries.close(round[i].index);
    }
  }
}

std::vector<Minimality> testMinimality(const GridList& puzzles, ShapedSearcher searcher) {
  // Each dig ends with the first given that can go. No solution is needed to guide it.
  ShapedGrid ones{puzzles.shape()};
  ones.digits.fill(1);
  std::vector<ShapedDigTask> digs;
  for (std::size_t i = 0; i < puzzles.size(); ++i)
    digs.push_back({puzzles[i].copy(), ones, Random(0), puzzles[i].clueCount() - 1});
  dig(orbitsOf(kClueSymmetries.front(), puzzles.shape()), digs, searcher);
  std::vector<Minimality> found;
  found.reserve(digs.size());
  for (const ShapedDigTask& task : digs)
    found.push_back({task.puzzle.clueCount() == task.fewestClues, task.gaveUp, task.guesses});
  return found;
}

}  // namespace sudoku
