#include "engine/generator/walk.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

#include "engine/solver/uniqueness.hpp"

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
    const int clues = task.givens.size();
    const Grid puzzle = task.puzzle();
    if (clues < clues_.least) continue;
    seen_.insert(hashOf(puzzle));
    const float promise =
        clues <= clues_.most ? judge_.promiseOf(puzzle) : static_cast<float>(clues_.most - clues);
    const float noise = static_cast<float>(random_.below(1000)) / 1000;
    // Givens that leave fewer candidates can more often spare one of their number.
    const float tieBreak =
        promise < 0 ? (3 * noise - static_cast<float>(countCandidates(puzzle))) / 1000 : 0.03F * noise;
    open_.push({puzzle, task.solution, promise, {promise + tieBreak, offered_++}});
  }
}

std::optional<Walk::Place> Walk::takeBest() {
  if (open_.empty() || ++idleSteps_ > (best_ < 0 ? kPatienceForFewClues : patience_)) return std::nullopt;
  // A place in the range that took long to reach is not left lightly.
  if (open_.top().promise < 0) ++patience_;
  const Place place = open_.top();
  open_.pop();
  if (place.promise > best_) {
    best_ = place.promise;
    idleSteps_ = 0;
  }
  return place;
}

void Walk::offerNeighborsOf(const Grid& puzzle) {
  std::vector<Neighbor> neighbors = findNeighbors(puzzle);
  random_.shuffle(neighbors);
  const bool prefersGuesses = judge_.wantsHard() && puzzle.clueCount() <= clues_.most;
  std::vector<UniquenessTask> searches;
  std::vector<CellSet> needed;
  for (const Neighbor& neighbor : neighbors) {
    if (searches.size() == (prefersGuesses ? kHardNeighborsTried : kNeighborsKept)) break;
    if (!seen_.insert(hashOf(neighbor.puzzle)).second) continue;
    searches.push_back({neighbor.puzzle});
    needed.push_back(neighbor.needed);
  }
  searchEach(searches, prefersGuesses ? 2 : 1, searcher_);

  std::vector<std::size_t> order(searches.size());
  std::iota(order.begin(), order.end(), 0);
  if (prefersGuesses) {
    std::ranges::stable_sort(order, std::greater(),
                             [&](std::size_t i) { return searches[i].result.guesses; });
    for (; order.size() > kHardNeighborsKept; order.pop_back())
      seen_.erase(hashOf(searches[order.back()].puzzle));
  }
  std::vector<DigTask> tasks;
  for (const std::size_t i : order) {
    if (searches[i].result.gaveUp) continue;
    tasks.push_back({searches[i].solution, Random(random_.next()), clues_.least, givensOf(searches[i].puzzle),
                     needed[i]});
  }
  offer(tasks);
}

std::vector<Walk::Neighbor> Walk::findNeighbors(const Grid& puzzle) {
  const CellSet givens = givensOf(puzzle);
  std::vector<AdditionTask> gaps;
  std::vector<CellSet> orbits;
  CellSet lone;
  for (const CellSet orbit : plan_.orbits) {
    if (!orbit.hasSeveral()) lone |= orbit;
    if (!givens.contains(orbit)) continue;
    gaps.push_back({keepOnly(puzzle, givens - orbit), CellSet::all() - (givens - orbit)});
    orbits.push_back(orbit);
  }
  findAdditions(gaps, searcher_);

  std::vector<Neighbor> neighbors;
  std::vector<AdditionTask> larger;
  for (const AdditionTask& gap : gaps) {
    startLargerOrbits(gap, larger);
    forEachAddition(gap, lone, [&](const Grid& neighbor, Cell cell) {
      // If the new given leaves several solutions without some orbit, it does so with fewer givens too.
      CellSet needed;
      for (std::size_t i = 0; i < gaps.size(); ++i) {
        if (gaps[i].shared[cell].contains(neighbor[cell])) needed |= orbits[i];
      }
      neighbors.push_back({neighbor, needed});
    });
  }
  findAdditions(larger, searcher_);
  for (const AdditionTask& task : larger)
    forEachAddition(task, task.cells, [&](const Grid& neighbor, Cell /*cell*/) {
      neighbors.push_back({neighbor, {}});
    });
  return neighbors;
}

/// Fills all cells of an orbit but the last, in some of the ways that may have a solution.
void Walk::startLargerOrbits(const AdditionTask& gap, std::vector<AdditionTask>& tasks) {
  constexpr std::size_t kMostWays = 12;
  for (CellSet rest : plan_.orbits) {
    if (!rest.hasSeveral() || !gap.cells.contains(rest)) continue;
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
