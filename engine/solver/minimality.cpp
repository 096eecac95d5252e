#include "engine/solver/minimality.hpp"

#include <utility>

#include "engine/core/givens.hpp"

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

/// Whether a puzzle has a solution with one of `digits`, which it forbids, in `cell`.
struct Loosening {
  Cell cell;
  DigitSet digits;
  SearchResult result = {};
};

class LooseningTester {
 public:
  explicit LooseningTester(const Candidates& puzzle) : puzzle_(&puzzle) {}

  void start(Loosening& task) {
    task_ = &task;
    (start_ = *puzzle_).set(task.cell, task.digits);
  }
  bool ask(Query& query) {
    query.candidates = &start_;
    return task_ != nullptr;
  }
  void hear(const Answer& answer) {
    std::exchange(task_, nullptr)->result = {answer.count, 0, answer.outOfPatience};
  }

 private:
  Candidates start_{};
  const Candidates* puzzle_;
  Loosening* task_ = nullptr;
};

std::vector<Loosening> listMissingCandidates(const Candidates& puzzle) {
  std::vector<Loosening> missing;
  for (const Cell cell : kCells) {
    for (const Digit digit : DigitSet::all() - puzzle[cell]) missing.push_back({cell, DigitSet::of(digit)});
  }
  return missing;
}

/// Enough to keep the lanes busy, and few enough to waste little.
std::size_t looseningsAtOnce(const Searcher& searcher) { return searcher.usesLanes() ? 32 : 1; }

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

Minimality testMinimality(const Grid& puzzle, const PencilMarks* marks, Searcher searcher) {
  const Candidates candidates = Candidates::of(puzzle, marks);
  std::vector<Loosening> all =
      marks != nullptr ? listMissingCandidates(candidates) : std::vector<Loosening>();
  for (const Cell cell : marks != nullptr ? CellSet() : givensOf(puzzle))
    all.push_back({cell, DigitSet::all() - puzzle[cell]});
  Minimality found;
  for (std::span rest(all); !rest.empty() && !found.hasSpareGiven;) {
    const std::span some = rest.first(std::min(rest.size(), looseningsAtOnce(searcher)));
    searcher.workOff(some, LooseningTester(candidates));
    for (const Loosening& each : some) {
      found.hasSpareGiven |= each.result.count == 0 && !each.result.gaveUp;
      found.gaveUp |= each.result.gaveUp;
    }
    rest = rest.subspan(some.size());
  }
  found.guesses = searcher.guesses;
  return found;
}

bool restoreCandidates(Candidates& puzzle, Random random, Searcher& searcher) {
  std::vector<Loosening> open = listMissingCandidates(puzzle);
  random.shuffle(open);
  while (!open.empty()) {
    // What has a solution keeps it as the puzzle gets looser. Of the others, only the first is sure to have
    // none.
    const std::span some = std::span(open).first(std::min(open.size(), looseningsAtOnce(searcher) / 4 + 1));
    searcher.workOff(some, LooseningTester(puzzle));
    if (std::ranges::any_of(some, [](const Loosening& each) { return each.result.gaveUp; })) return false;
    const std::size_t tested = some.size();
    const std::size_t needed =
        std::erase_if(open, [](const Loosening& each) { return each.result.count > 0; });
    if (needed == tested) continue;
    puzzle.set(open[0].cell, puzzle[open[0].cell] | open[0].digits);
    open.erase(open.begin());
  }
  return true;
}

}  // namespace sudoku
