#include "engine/solver/minimality.hpp"

namespace sudoku {
namespace {

template <class Use>
void forEachThinner(const Grid& puzzle, Use use) {
  for (const Cell cell : kCells) {
    if (puzzle[cell] == kBlank) continue;
    Grid thinner = puzzle;
    thinner[cell] = kBlank;
    use(thinner);
  }
}

void addTrial(Minimality& minimality, const SearchResult& trial) {
  minimality.hasSpareGiven |= trial.count < 2 && !trial.gaveUp;
  minimality.gaveUp |= trial.gaveUp;
  minimality.guesses += trial.guesses;
}

}  // namespace

std::vector<Minimality> testMinimality(std::span<const Grid> puzzles, SearchLimits limits) {
  constexpr std::size_t kEnoughForTheLanes = 2048;
  limits.solutions = 2;
  std::vector<Minimality> found(puzzles.size());
  std::vector<Grid> trials;
  std::vector<std::size_t> owners;
  std::vector<SearchResult> results;
  for (std::size_t next = 0; next < puzzles.size(); trials.clear(), owners.clear()) {
    for (; next < puzzles.size() && trials.size() < kEnoughForTheLanes; ++next) {
      forEachThinner(puzzles[next], [&](const Grid& thinner) { trials.push_back(thinner); });
      owners.resize(trials.size(), next);
    }
    results.resize(trials.size());
    solveBatch(trials, limits, results);
    for (std::size_t i = 0; i < trials.size(); ++i) addTrial(found[owners[i]], results[i]);
  }
  return found;
}

Minimality testMinimality(const Grid& puzzle, const RuleSolver& rules, SearchLimits limits) {
  limits.solutions = 2;
  Minimality found;
  forEachThinner(puzzle, [&](const Grid& thinner) {
    if (!found.hasSpareGiven) addTrial(found, rules.search(Candidates::of(thinner), limits));
  });
  return found;
}

}  // namespace sudoku
