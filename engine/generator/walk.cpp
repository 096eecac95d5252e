#include "engine/generator/walk.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

#include "engine/core/givens.hpp"

namespace sudoku {
namespace {

/// The steps without progress after which a walk that still has too many clues ends.
constexpr int kPatienceForFewClues = 200;

constexpr std::size_t kNeighborsKept = 24;
/// For hard puzzles, these few are chosen from many by the guesses that they take.
constexpr std::size_t kHardNeighborsKept = 12;
constexpr std::size_t kHardNeighborsTried = 256;

/// A collision only costs the walk a neighbour.
std::uint64_t hashOf(const Grid& puzzle) {
  std::uint64_t hash = 0;
  for (const Cell cell : givensOf(puzzle)) hash += scramble(10 * cell.index() + puzzle[cell]);
  return hash;
}

int countCandidates(const Grid& puzzle) {
  const CellSet givens = givensOf(puzzle);
  PerDigit<CellSet> closed{};
  for (const Cell given : givens) closed[puzzle[given]] |= kClassicPeers[given];
  int count = 0;
  for (const CellSet cells : closed) count += (CellSet::all() - givens - cells).size();
  return count;
}

}  // namespace

void Walk::offer(std::span<DigTask> puzzles) {
  dig(plan_, puzzles, searcher_);
  for (const DigTask& task : puzzles) {
    const Grid& puzzle = task.puzzle().classic();
    const int clues = puzzle.clueCount();
    if (clues < clues_.least) continue;
    seen_.insert(hashOf(puzzle));
    const float score =
        clues <= clues_.most ? judge_.scoreOf(puzzle) : static_cast<float>(clues_.most - clues);
    const float noise = static_cast<float>(random_.below(1000)) / 1000;
    // Givens that leave fewer candidates can more often spare one of their number.
    const float tieBreak =
        score < 0 ? (3 * noise - static_cast<float>(countCandidates(puzzle))) / 1000 : 0.03F * noise;
    open_.push({puzzle, task.solution().classic(), score, {score + tieBreak, offered_++}});
  }
}

std::optional<Walk::Scored> Walk::takeBest() {
  if (open_.empty() || ++idleSteps_ > (best_ < 0 ? kPatienceForFewClues : patience_)) return std::nullopt;
  // The longer it takes to reach the range of clues, the longer the walk stays there.
  if (open_.top().score < 0) ++patience_;
  const Scored scored = open_.top();
  open_.pop();
  if (scored.score > best_) {
    best_ = scored.score;
    idleSteps_ = 0;
  }
  return scored;
}

void Walk::offerNeighborsOf(const Grid& puzzle) {
  constexpr int kMostWaiting = 8;
  waiting_.push_back(puzzle);
  const bool mayWait = best_ < 0 && !open_.empty() && open_.top().score == best_;
  if (!mayWait || std::ssize(waiting_) >= std::min(1 + idleSteps_ / 3, kMostWaiting))
    offerNeighborsOfWaiting();
}

void Walk::offerNeighborsOfWaiting() {
  std::vector<AdditionTask> gaps;
  std::vector<std::size_t> starts = {0};
  // On the way to few clues, a hasty search finds most neighbours in a fraction of the time.
  const bool isHasty = best_ < 0 && plan_.orbits.size() == kCellCount && searcher_.rules == nullptr;
  for (const Grid& puzzle : waiting_) {
    const CellSet blanks = plan_.keepsPattern ? CellSet() : CellSet::all() - givensOf(puzzle);
    for (const Orbit& orbit : plan_.orbits) {
      if (puzzle.digits[orbit[0]] == kBlank) continue;
      gaps.push_back({puzzle, blanks | orbit.classic(), isHasty});
      for (const int cell : orbit) gaps.back().puzzle.digits[cell] = kBlank;
    }
    starts.push_back(gaps.size());
  }
  findAdditions(gaps, searcher_);

  const bool prefersGuesses = judge_.wantsHard() && waiting_[0].clueCount() <= clues_.most;
  std::vector<Neighbor> tried;
  for (std::size_t i = 0; i < waiting_.size(); ++i) {
    std::vector<Neighbor> neighbors =
        listNeighbors(waiting_[i], std::span(gaps).subspan(starts[i], starts[i + 1] - starts[i]));
    random_.shuffle(neighbors);
    const std::size_t most = tried.size() + (prefersGuesses ? kHardNeighborsTried : kNeighborsKept);
    for (std::size_t k = 0; k < neighbors.size() && tried.size() < most; ++k) {
      if (seen_.insert(hashOf(neighbors[k].puzzle)).second) tried.push_back(neighbors[k]);
    }
  }
  waiting_.clear();

  std::vector<Grid> solutions(tried.size());
  std::vector<Query> queries;
  for (std::size_t i = 0; i < tried.size(); ++i) {
    queries.push_back({.givens = tried[i].puzzle.digits.data(),
                       .limit = prefersGuesses ? 2U : 1U,
                       .solutions = solutions[i].digits});
  }
  const std::vector<SearchResult> results = searcher_.answerEach(queries);

  std::vector<std::size_t> order(tried.size());
  std::iota(order.begin(), order.end(), 0);
  if (prefersGuesses) {
    std::ranges::stable_sort(order, std::greater(), [&](std::size_t i) { return results[i].guesses; });
    for (; order.size() > kHardNeighborsKept; order.pop_back())
      seen_.erase(hashOf(tried[order.back()].puzzle));
  }
  std::vector<DigTask> tasks;
  for (const std::size_t i : order) {
    if (results[i].gaveUp) continue;
    tasks.emplace_back(tried[i].puzzle, solutions[i], Random(random_.next()), clues_.least).needed =
        tried[i].needed;
  }
  offer(tasks);
}

std::vector<Walk::Neighbor> Walk::listNeighbors(const Grid& puzzle, std::span<const AdditionTask> gaps) {
  const CellSet givens = givensOf(puzzle);
  // A given without which the puzzle is very loose is all but sure to be needed. Where just one number of
  // clues will do, a mistake in that does no harm.
  const bool mayKeepSpare = clues_.least == clues_.most;
  CellSet lone;
  for (const Orbit& orbit : plan_.orbits) {
    if (orbit.size() == 1) lone.insert(Cell(orbit[0]));
  }

  std::vector<Neighbor> neighbors;
  std::vector<AdditionTask> larger;
  for (const AdditionTask& gap : gaps) {
    startLargerOrbits(gap, larger);
    forEachAddition(gap, lone, [&](Candidate given) {
      // If the new given leaves several solutions without some orbit, it does so with fewer givens too.
      CellSet needed;
      for (const AdditionTask& other : gaps) {
        if (other.shared[given.cell].contains(given.digit) || (other.gaveUp && mayKeepSpare))
          needed |= other.cells & givens;
      }
      neighbors.push_back({gap.with(given), needed});
    });
  }
  findAdditions(larger, searcher_);
  for (const AdditionTask& task : larger)
    forEachAddition(task, task.cells, [&](Candidate given) { neighbors.push_back({task.with(given), {}}); });
  return neighbors;
}

/// Fills all cells of an orbit but the last, in some of the ways that may have a solution.
void Walk::startLargerOrbits(const AdditionTask& gap, std::vector<AdditionTask>& tasks) {
  constexpr std::size_t kMostWays = 12;
  for (const Orbit& orbit : plan_.orbits) {
    if (orbit.size() == 1) continue;
    CellSet rest = orbit.classic();
    if (!gap.cells.contains(rest)) continue;
    std::vector<Grid> ways = {gap.puzzle};
    for (; rest.hasSeveral(); rest = rest.withoutFirst()) {
      const Cell cell = rest.first();
      for (Grid way : std::exchange(ways, {})) {
        for (const Digit digit : gap.possible(cell)) {
          way[cell] = digit;
          ways.push_back(way);
        }
      }
      random_.shuffle(ways);
      ways.resize(std::min(ways.size(), kMostWays));
    }
    for (const Grid& way : ways) tasks.push_back({way, rest});
  }
}

}  // namespace sudoku
