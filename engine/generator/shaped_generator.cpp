#include "engine/generator/shaped_generator.hpp"

#include <bit>
#include <stdexcept>

#include "engine/generator/retries.hpp"

namespace sudoku {
namespace {

constexpr unsigned kAllOfSixteen = 0xffff;

/// For each set of a 4x4 grid's cells, whether another grid has the same digits there.
std::vector<bool> findLooseSets(GridView grid) {
  const GridList& reduced = listReducedGrids(grid.shape());
  const Openings rows(grid.shape(), std::nullopt, false);
  std::vector<bool> isLoose(kAllOfSixteen + 1);
  isLoose[0] = true;
  for (std::uint64_t number = 0; number < reduced.size() * rows.count(); ++number) {
    std::array<Digit, 16> other{};
    rows.rename(reduced[number % reduced.size()], number / reduced.size(), other.data());
    unsigned common = 0;
    for (int cell = 0; cell < 16; ++cell) common |= other[cell] == grid[cell] ? 1U << cell : 0;
    for (unsigned part = common; part != 0 && common != kAllOfSixteen; part = (part - 1) & common)
      isLoose[part] = true;
  }
  return isLoose;
}

}  // namespace

ShapedGenerator::ShapedGenerator(Shape shape, const PuzzleRequest& request)
    : shape_(shape),
      request_(request),
      judge_(request.goal, nullptr, shape),
      orbits_(orbitsOf(request.symmetry, shape)),
      targets_{0},
      grids_(shape, request.seedOfGrids(), request.firstDigit),
      firstRows_(shape, request.firstDigit, false) {
  if (const std::optional<Range> clues = request.clues) {
    requireClueRange(*clues, shape);
    if (clues->most < fewestCluesOf(shape))
      throw std::invalid_argument("no " + shape.name() + " puzzle with fewer than " +
                                  std::to_string(fewestCluesOf(shape)) + " clues has exactly one solution");
    targets_ = requireClueCounts(request.symmetry, orbits_, std::max(clues->least, fewestCluesOf(shape)),
                                 clues->most);
    const int most = request.spread ? targets_.front() : targets_.back();
    if ((request.symmetry.isNone() ? 3 : 2) * most < shape.cellCount()) gridsEach_ = 32;
  }
  if (request.goal.asksAnything()) gridsEach_ = 32;
  if (shape.side() == 4) listPatterns();
}

void ShapedGenerator::listPatterns() {
  std::vector<unsigned> masks;
  for (const Orbit& orbit : orbits_) {
    unsigned& mask = masks.emplace_back();
    for (const int cell : orbit) mask |= 1U << cell;
  }
  std::vector<unsigned> symmetric = {0};
  for (const unsigned mask : masks) {
    for (std::size_t i = 0, size = symmetric.size(); i < size; ++i) symmetric.push_back(symmetric[i] | mask);
  }

  patterns_.resize(request_.spread ? targets_.size() : 1);
  const GridList& reduced = listReducedGrids(shape_);
  for (std::size_t grid = 0; grid < reduced.size(); ++grid) {
    const std::vector<bool> isLoose = findLooseSets(reduced[grid]);
    for (const unsigned givens : symmetric) {
      const auto isSpare = [&](unsigned mask) { return (givens & mask) != 0 && !isLoose[givens ^ mask]; };
      const auto target = std::ranges::find(targets_, std::popcount(givens));
      if (isLoose[givens] ||
          (request_.clues ? target == targets_.end() : std::ranges::any_of(masks, isSpare)))
        continue;
      if (request_.goal.asksAnything()) {
        ShapedGrid puzzle{shape_};
        for (int cell = 0; cell < 16; ++cell)
          puzzle.digits[cell] = (givens >> cell & 1) != 0 ? reduced[grid][cell] : kBlank;
        if (!judge_.judge(puzzle, reduced[grid], {}).isMet) continue;
      }
      patterns_[request_.spread ? target - targets_.begin() : 0].push_back(
          {static_cast<std::uint16_t>(grid), static_cast<std::uint16_t>(givens)});
    }
  }
}

void ShapedGenerator::requireLength(std::uint64_t count) const {
  std::uint64_t length = grids_.count() / gridsEach_;
  if (!patterns_.empty())
    length = std::ranges::min_element(patterns_, {}, std::ranges::size)->size() * patterns_.size() *
             firstRows_.count();
  if (count <= length) return;
  if (length == 0 && request_.goal.asksAnything())
    throw std::invalid_argument("there is no such 4x4 puzzle: all are easy, and singles solve them");
  throw std::invalid_argument(patterns_.empty()
                                  ? "at most " + std::to_string(length) + " such " + shape_.name() +
                                        " puzzles can be made in one series, since no two share a grid"
                                  : "there are only " + std::to_string(length) + " such 4x4 puzzles");
}

std::size_t ShapedGenerator::lotOf(std::uint64_t index) const {
  return drawLot(request_.seed, request_.spread ? targets_.size() : 1, index);
}

Range ShapedGenerator::cluesOf(std::uint64_t index) const {
  if (!request_.spread) return {targets_.front(), request_.clues ? targets_.back() : shape_.cellCount()};
  return {targets_[lotOf(index)], targets_[lotOf(index)]};
}

void ShapedGenerator::lookUp(std::uint64_t index, Digit* puzzle, Digit* solution) const {
  const std::vector<Pattern>& patterns = patterns_[lotOf(index)];
  const std::uint64_t number = IndexPermutation(patterns.size() * firstRows_.count(),
                                                Random(request_.seedOfGrids()))(index / patterns_.size());
  const Pattern pattern = patterns[number % patterns.size()];
  firstRows_.rename(listReducedGrids(shape_)[pattern.grid], number / patterns.size(), solution);
  for (int cell = 0; cell < 16; ++cell)
    puzzle[cell] = (pattern.givens >> cell & 1) != 0 ? solution[cell] : kBlank;
}

std::vector<DigTask> ShapedGenerator::startAttempts(std::uint64_t firstIndex,
                                                    std::span<const Attempt> attempts,
                                                    Searcher& searcher) const {
  constexpr int kSmallestHastySide = 14;
  std::vector<std::uint64_t> indexes;
  for (const auto [record, number] : attempts)
    indexes.push_back((firstIndex + record) * gridsEach_ + number % gridsEach_);
  const GridList grids = grids_.make(indexes, searcher);
  std::vector<DigTask> tasks;
  for (const auto [record, number] : attempts) {
    Random random = Random(~request_.seedOfGrids()).fork(firstIndex + record).fork(number);
    const GridView grid = grids[tasks.size()];
    const int target = targets_[request_.spread ? lotOf(firstIndex + record)
                                                : random.below(static_cast<int>(targets_.size()))];
    tasks.emplace_back(grid, grid, random, target).isHasty =
        shape_.side() >= kSmallestHastySide && number == 0;
  }
  return tasks;
}

ShapedPuzzles ShapedGenerator::generate(std::uint64_t firstIndex, std::size_t count,
                                        const SearchLimits& limits) const {
  ShapedPuzzles made{GridList(shape_, count), GridList(shape_, count)};
  if (!patterns_.empty()) {
    for (std::size_t i = 0; i < count; ++i) lookUp(firstIndex + i, made.puzzles.at(i), made.solutions.at(i));
    return made;
  }

  Searcher searcher{nullptr, limits, shape_};
  Retries retries(count, RandomGrids::kMostAttempts, shape_.side() < 10 && !judge_.level());
  std::vector<Shortfall> reached(count, {.fewestClues = shape_.cellCount()});
  double start = request_.clock();
  for (std::size_t first = 0; first < count;) {
    const std::span<const Attempt> round = retries.planRound();
    Searcher uncounted = searcher;
    std::vector<DigTask> tasks = startAttempts(firstIndex, round, uncounted);
    dig({.orbits = orbits_, .level = judge_.level()}, tasks, uncounted);
    for (std::size_t i = 0; i < round.size(); ++i) {
      const std::size_t record = round[i].index;
      if (retries.isClosed(record)) continue;
      searcher.guesses += tasks[i].guesses;
      const int clues = tasks[i].puzzle().clueCount();
      reached[record].fewestClues = std::min(reached[record].fewestClues, clues);
      if (!cluesOf(firstIndex + record).contains(clues)) continue;
      const Verdict verdict = judge_.judge(tasks[i].puzzle(), tasks[i].solution(), limits.stop);
      reached[record].note(verdict);
      if (!verdict.isMet) continue;
      retries.close(record);
      isWithinReach_[lotOf(firstIndex + record)] = true;
      made.puzzles.set(record, tasks[i].puzzle());
      made.solutions.set(record, tasks[i].solution());
    }

    const double seconds = request_.clock() - start;
    if (retries.isClosed(first) && !limits.stop.stop_requested()) {
      while (first < count && retries.isClosed(first)) ++first;
      start += seconds;
    } else if (round.empty() || round[0].index != first ||
               seconds > request_.secondsFor(isWithinReach_[lotOf(firstIndex + first)]) ||
               limits.stop.stop_requested()) {
      reached[first].seconds = seconds;
      reached[first].clues = cluesOf(firstIndex + first);
      made.shortfall = reached[first];
      made.puzzles.resize(first);
      made.solutions.resize(first);
      break;
    }
  }
  made.guesses = searcher.guesses;
  return made;
}

}  // namespace sudoku
