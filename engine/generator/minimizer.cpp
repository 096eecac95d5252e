#include "engine/generator/minimizer.hpp"

#include "engine/core/preconditions.hpp"
#include "engine/generator/retries.hpp"
#include "engine/solver/uniqueness.hpp"
#include "sudoku/minimize.hpp"

namespace sudoku {
namespace {

/// Drops the givens whose orbit is not whole, and returns the tasks that this leaves with one solution.
std::vector<MinimizeTask*> makeSymmetric(std::span<const CellSet> orbits, std::span<MinimizeTask> tasks,
                                         Searcher& searcher) {
  std::vector<MinimizeTask*> usable;
  std::vector<MinimizeTask*> changed;
  std::vector<UniquenessTask> searches;
  for (MinimizeTask& task : tasks) {
    const CellSet givens = givensOf(task.puzzle);
    CellSet whole;
    for (const CellSet orbit : orbits) whole |= givens.contains(orbit) ? orbit : CellSet();
    (whole == givens ? usable : changed).push_back(&task);
    if (whole != givens) searches.push_back({keepOnly(task.puzzle, whole)});
  }
  searchEach(searches, 2, searcher);
  for (std::size_t i = 0; i < changed.size(); ++i) {
    if (searches[i].result.count == 1 && !searches[i].result.gaveUp) {
      changed[i]->puzzle = searches[i].puzzle;
      usable.push_back(changed[i]);
    } else {
      changed[i]->end = searches[i].result.gaveUp ? MinimizeEnd::OutOfGuesses : MinimizeEnd::NotSymmetric;
    }
  }
  return usable;
}

}  // namespace

MinimizeEnd endOfAttempt(bool gaveUp, bool isMet, GridView before, GridView after, Range clues) {
  if (gaveUp) return MinimizeEnd::OutOfGuesses;
  if (isMet) return MinimizeEnd::Made;
  if (after != before) return MinimizeEnd::OutOfAttempts;
  return before.clueCount() < clues.least ? MinimizeEnd::TooFewClues : MinimizeEnd::NothingToTake;
}

void minimizeEach(const MinimizeRequest& request, std::span<MinimizeTask> tasks, Searcher& searcher) {
  using End = MinimizeEnd;
  const Range clues = request.clues.value_or(Range{0, kCellCount});
  const Judge judge(request.goal, searcher.rules);
  const std::vector<CellSet> orbits = orbitsOf(request.symmetry);
  if (listClueCounts(orbits, std::max(clues.least, searcher.rules == nullptr ? kFewestClassicClues : 0),
                     clues.most)
          .empty()) {
    for (MinimizeTask& task : tasks) task.end = End::Impossible;
    return;
  }
  const std::vector<MinimizeTask*> usable = makeSymmetric(orbits, tasks, searcher);
  std::vector<CellSet> givens;
  givens.reserve(usable.size());
  for (const MinimizeTask* task : usable) givens.push_back(givensOf(task->puzzle));

  Retries retries(usable.size(), mostMinimizeAttempts({}), searcher.usesLanes());
  std::vector<DigTask> digs;
  for (std::span<const Attempt> round;
       !(round = retries.planRound()).empty() && !searcher.limits.stop.stop_requested();) {
    digs.clear();
    for (const auto [index, number] : round)
      digs.push_back(
          {usable[index]->solution, usable[index]->random.fork(number), clues.least, givens[index]});
    dig({orbits}, digs, searcher);
    for (std::size_t i = 0; i < round.size(); ++i) {
      const std::size_t index = round[i].index;
      if (retries.isClosed(index)) continue;
      MinimizeTask& task = *usable[index];
      const Grid puzzle = digs[i].puzzle();
      const bool isMet = !digs[i].gaveUp && clues.contains(digs[i].givens.size()) &&
                         judge.judge(puzzle, task.solution, searcher.limits.stop).isMet;
      task.end = endOfAttempt(digs[i].gaveUp, isMet, task.puzzle, puzzle, clues);
      if (isMet) task.puzzle = puzzle;
      if (task.end != End::OutOfAttempts) retries.close(index);
    }
  }
}

std::optional<Grid> minimize(const Grid& puzzle, std::uint64_t seed, const ValidationEngine* rules) {
  requireDigits(puzzle);
  std::optional<RuleSolver> solver;
  Searcher searcher{rules != nullptr ? &solver.emplace(*rules) : nullptr};
  UniquenessTask search{puzzle};
  searchEach({&search, 1}, 2, searcher);
  if (search.result.count != 1 || search.result.gaveUp) return std::nullopt;
  MinimizeTask task{puzzle, search.solution, streamOf(puzzle, seed).fork(0)};
  minimizeEach({}, {&task, 1}, searcher);
  return task.end == MinimizeEnd::Made ? std::optional(task.puzzle) : std::nullopt;
}

}  // namespace sudoku
