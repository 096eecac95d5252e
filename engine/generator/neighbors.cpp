#include "engine/generator/neighbors.hpp"

#include <iterator>

#include "engine/core/givens.hpp"
#include "engine/generator/additions.hpp"

namespace sudoku {
namespace {

Grid whatIsLeft(const NeighborTask& task) {
  Grid left = task.puzzle;
  for (const Cell cell : task.removed) left[cell] = kBlank;
  return left;
}

void keepUnique(std::span<NeighborTask> tasks, Searcher& searcher) {
  std::vector<Query> queries;
  for (NeighborTask& task : tasks)
    queries.push_back({.givens = task.neighbors.emplace_back(whatIsLeft(task)).digits.data(), .limit = 2});
  const std::vector<SearchResult> results = searcher.answerEach(queries);
  for (std::size_t i = 0; i < tasks.size(); ++i) {
    tasks[i].gaveUp = results[i].gaveUp;
    if (results[i].count != 1 || results[i].gaveUp) tasks[i].neighbors.clear();
  }
}

void takeAnswers(const AdditionTask& answers, NeighborTask& task) {
  task.gaveUp |= answers.gaveUp;
  forEachAddition(answers, answers.cells, [&](Candidate given) {
    if (given.digit != task.puzzle[given.cell])
      task.neighbors.emplace_back(answers.puzzle)[given.cell] = given.digit;
  });
}

/// For each given that leaves a solution, the question of a second one in a later cell.
std::vector<AdditionTask> askForSecond(const AdditionTask& first, const Grid& original) {
  std::vector<AdditionTask> tasks;
  for (CellSet rest = first.cells; rest.hasSeveral(); rest = rest.withoutFirst()) {
    const Cell cell = rest.first();
    for (const Digit digit : first.possible(cell) - original[cell]) {
      tasks.push_back({first.puzzle, rest.withoutFirst()});
      tasks.back().puzzle[cell] = digit;
    }
  }
  return tasks;
}

}  // namespace

std::size_t countRemovals(const Grid& puzzle, int count) {
  const std::size_t clues = puzzle.clueCount();
  return std::array<std::size_t, kMostExchanged + 1>{1, clues, clues * (clues - 1) / 2}[count];
}

CellSet removalOf(const Grid& puzzle, int count, std::size_t way) {
  CellSet rest = givensOf(puzzle);
  CellSet removed;
  if (count == 2) {
    for (std::size_t later = rest.size() - 1; way >= later; way -= later--) rest = rest.withoutFirst();
    removed = {rest.first()};
    rest = rest.withoutFirst();
  }
  if (count > 0) removed.insert(*std::next(rest.begin(), static_cast<std::ptrdiff_t>(way)));
  return removed;
}

void findNeighbors(std::span<NeighborTask> tasks, int added, Searcher& searcher) {
  if (added == 0) return keepUnique(tasks, searcher);
  std::vector<AdditionTask> firsts;
  firsts.reserve(tasks.size());
  for (const NeighborTask& task : tasks) {
    const Grid left = whatIsLeft(task);
    firsts.push_back({left, task.keepsPattern ? task.removed : CellSet::all() - givensOf(left)});
  }
  findAdditions(firsts, searcher);

  for (std::size_t i = 0; i < tasks.size() && !searcher.limits.stop.stop_requested(); ++i) {
    tasks[i].gaveUp = firsts[i].gaveUp;
    if (added == 1) {
      takeAnswers(firsts[i], tasks[i]);
      continue;
    }
    std::vector<AdditionTask> seconds = askForSecond(firsts[i], tasks[i].puzzle);
    findAdditions(seconds, searcher);
    for (const AdditionTask& second : seconds) takeAnswers(second, tasks[i]);
  }
}

}  // namespace sudoku
