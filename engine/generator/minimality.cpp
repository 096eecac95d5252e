#include "engine/generator/minimality.hpp"

#include "engine/generator/digger.hpp"

namespace sudoku {
namespace {

/// For each candidate that the puzzle lacks, whether it would have a solution with that.
std::vector<Query> askForMissingCandidates(const Candidates& puzzle) {
  std::vector<Query> queries;
  for (const Cell cell : kCells) {
    for (const Digit digit : DigitSet::all() - puzzle[cell])
      queries.push_back(
          {.candidates = puzzle.bits.data(), .assumption = {static_cast<std::uint8_t>(cell.index()), digit}});
  }
  return queries;
}

/// Enough to keep the lanes busy, and few enough to waste little.
std::size_t queriesAtOnce(const Searcher& searcher) { return searcher.usesLanes() ? 32 : 1; }

}  // namespace

std::vector<Minimality> testMinimality(std::span<const GridView> puzzles, std::span<const GridView> solutions,
                                       Searcher searcher) {
  // Each dig ends with the first given that can go.
  std::vector<DigTask> digs;
  digs.reserve(puzzles.size());
  for (std::size_t i = 0; i < puzzles.size(); ++i)
    digs.emplace_back(puzzles[i], solutions[i], Random(0), puzzles[i].clueCount() - 1);
  dig({orbitsOf(kClueSymmetries.front(), searcher.shape)}, digs, searcher);
  std::vector<Minimality> found;
  found.reserve(digs.size());
  for (const DigTask& task : digs)
    found.push_back({task.puzzle().clueCount() == task.fewestClues, task.gaveUp, task.guesses});
  return found;
}

Minimality testMinimality(const Candidates& puzzle, Searcher searcher) {
  const std::vector<Query> all = askForMissingCandidates(puzzle);
  Minimality found;
  for (std::span rest(all); !rest.empty() && !found.hasSpareGiven;) {
    const std::span some = rest.first(std::min(rest.size(), queriesAtOnce(searcher)));
    for (const SearchResult& result : searcher.answerEach(some)) {
      found.hasSpareGiven |= result.count == 0 && !result.gaveUp;
      found.gaveUp |= result.gaveUp;
    }
    rest = rest.subspan(some.size());
  }
  found.guesses = searcher.guesses;
  return found;
}

bool restoreCandidates(Candidates& puzzle, Random random, Searcher& searcher) {
  std::vector<Query> open = askForMissingCandidates(puzzle);
  random.shuffle(open);
  while (!open.empty()) {
    // What has a solution keeps it as the puzzle gets looser. Of the others, only the first is sure to have
    // none.
    const std::vector<SearchResult> results =
        searcher.answerEach(std::span(open).first(std::min(open.size(), queriesAtOnce(searcher) / 4 + 1)));
    if (std::ranges::any_of(results, &SearchResult::gaveUp)) return false;
    const auto spare = std::ranges::find(results, 0, &SearchResult::count);
    for (auto i = std::ssize(results) - 1; i >= 0; --i) {
      const auto [cell, digit, place] = open[i].assumption;
      if (i == spare - results.begin()) puzzle.set(Cell(cell), puzzle[Cell(cell)] | DigitSet::of(digit));
      if (i == spare - results.begin() || results[i].count > 0) open.erase(open.begin() + i);
    }
  }
  return true;
}

}  // namespace sudoku
