#include "engine/shapes/shaped_minimizer.hpp"

#include "engine/generator/retries.hpp"
#include "engine/shapes/shaped_digger.hpp"

namespace sudoku {
namespace {

/// Drops the givens whose orbit is not whole, and returns whether that leaves one solution.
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
