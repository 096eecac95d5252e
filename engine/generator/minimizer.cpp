#include "engine/generator/minimizer.hpp"

#include "engine/core/givens.hpp"
#include "engine/core/preconditions.hpp"
#include "engine/generator/retries.hpp"
#include "sudoku/minimize.hpp"
#include "sudoku/shaped.hpp"

namespace sudoku {
namespace {

/// Drops the givens whose orbit is not whole, and ends the tasks that this leaves with several solutions.
void makeSymmetric(std::span<const Orbit> orbits, std::span<MinimizeTask> tasks, Searcher& searcher) {
  std::vector<MinimizeTask*> changed;
  std::vector<Query> queries;
  for (MinimizeTask& task : tasks) {
    const int clues = task.dig.puzzle().clueCount();
    Digit* puzzle = task.dig.grids.at(0);
    for (const Orbit& orbit : orbits) {
      if (std::ranges::none_of(orbit, [&](int cell) { return puzzle[cell] == kBlank; })) continue;
      for (const int cell : orbit) puzzle[cell] = kBlank;
    }
    if (task.dig.puzzle().clueCount() == clues) continue;
    changed.push_back(&task);
    queries.push_back({.givens = puzzle, .limit = 2});
  }
  const std::vector<SearchResult> results = searcher.answerEach(queries);
  for (std::size_t i = 0; i < changed.size(); ++i) {
    if (results[i].gaveUp) {
      changed[i]->end = MinimizeEnd::OutOfGuesses;
    } else if (results[i].count != 1) {
      changed[i]->end = MinimizeEnd::NotSymmetric;
    }
  }
}

/// Returns `OutOfAttempts` if another attempt is worth making.
MinimizeEnd endOfAttempt(const DigTask& attempt, GridView before, Range clues, const Judge& judge,
                         const std::stop_token& stop) {
  if (attempt.gaveUp) return MinimizeEnd::OutOfGuesses;
  if (clues.contains(attempt.puzzle().clueCount()) &&
      judge.judge(attempt.puzzle(), attempt.solution(), stop).isMet)
    return MinimizeEnd::Made;
  if (attempt.puzzle() != before) return MinimizeEnd::OutOfAttempts;
  return before.clueCount() < clues.least ? MinimizeEnd::TooFewClues : MinimizeEnd::NothingToTake;
}

std::optional<ShapedGrid> minimizeOne(GridView puzzle, std::uint64_t seed, const RuleSolver* rules) {
  requireDigitsOf(puzzle.shape(), puzzle);
  Searcher searcher{rules, {}, puzzle.shape()};
  ShapedGrid solution{puzzle.shape()};
  const SearchResult result = searcher.search(puzzle, 2, solution.digits.data());
  if (result.count != 1 || result.gaveUp) return std::nullopt;
  MinimizeTask task{{puzzle, solution, streamOf(puzzle, seed).fork(0)}};
  minimizeEach({}, {&task, 1}, searcher);
  return task.end == MinimizeEnd::Made ? std::optional(task.dig.puzzle().copy()) : std::nullopt;
}

}  // namespace

void minimizeEach(const MinimizeRequest& request, std::span<MinimizeTask> tasks, Searcher& searcher) {
  const Shape shape = searcher.shape;
  const Range clues = request.clues.value_or(Range{0, shape.cellCount()});
  const Judge judge(request.goal, searcher.rules, shape);
  const std::vector<Orbit> orbits = orbitsOf(request.symmetry, shape);
  const int fewest = std::max(clues.least, searcher.rules == nullptr ? fewestCluesOf(shape) : 0);
  if (listClueCounts(orbits, fewest, clues.most).empty()) {
    for (MinimizeTask& task : tasks) task.end = MinimizeEnd::Impossible;
    return;
  }
  if (!request.symmetry.isNone()) makeSymmetric(orbits, tasks, searcher);

  Retries retries(tasks.size(), mostMinimizeAttempts(shape),
                  searcher.usesLanes() && shape.side() < 10 && !judge.hasMarks());
  for (std::size_t index = 0; index < tasks.size(); ++index) {
    if (tasks[index].end != MinimizeEnd::OutOfAttempts) retries.close(index);
  }
  std::vector<DigTask> digs;
  for (std::span<const Attempt> round;
       !(round = retries.planRound()).empty() && !searcher.limits.stop.stop_requested(); digs.clear()) {
    for (const auto [index, number] : round) {
      const DigTask& start = tasks[index].dig;
      digs.emplace_back(start.puzzle(), start.solution(), start.random.fork(number), clues.least);
    }
    Searcher uncounted = searcher;
    dig({.orbits = orbits, .level = judge.hasMarks() ? judge.level() : std::nullopt}, digs, uncounted);
    for (std::size_t i = 0; i < round.size(); ++i) {
      if (retries.isClosed(round[i].index)) continue;
      searcher.guesses += digs[i].guesses;
      MinimizeTask& task = tasks[round[i].index];
      task.end = endOfAttempt(digs[i], task.dig.puzzle(), clues, judge, searcher.limits.stop);
      if (task.end == MinimizeEnd::Made) task.dig.grids.set(0, digs[i].puzzle());
      if (task.end != MinimizeEnd::OutOfAttempts) retries.close(round[i].index);
    }
  }
}

std::optional<Grid> minimize(const Grid& puzzle, std::uint64_t seed, const ValidationEngine* rules) {
  std::optional<RuleSolver> solver;
  const auto minimal = minimizeOne(puzzle, seed, rules != nullptr ? &solver.emplace(*rules) : nullptr);
  return minimal ? std::optional(GridView(*minimal).classic()) : std::nullopt;
}

std::optional<ShapedGrid> minimizeShaped(const ShapedGrid& puzzle, std::uint64_t seed) {
  return minimizeOne(puzzle, seed, nullptr);
}

}  // namespace sudoku
