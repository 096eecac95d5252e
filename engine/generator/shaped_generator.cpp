#include "engine/generator/shaped_generator.hpp"

#include <bit>
#include <numeric>
#include <stdexcept>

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
      grids_(shape, request.seedOfGrids(), request.firstDigit),
      firstRows_(shape, request.firstDigit, false),
      targets_(listClueTargets(request, shape, orbits_)) {
  const bool wantsFewClues =
      (request.symmetry.isNone() ? 3 : 2) * targets_.front().clues.most < shape.cellCount();
  if (wantsFewClues || request.goal.asksAnything()) gridsEach_ = 32;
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

  patterns_.resize(targets_.size());
  const GridList& reduced = listReducedGrids(shape_);
  for (std::size_t grid = 0; grid < reduced.size(); ++grid) {
    const std::vector<bool> isLoose = findLooseSets(reduced[grid]);
    for (const unsigned givens : symmetric) {
      const auto isSpare = [&](unsigned mask) { return (givens & mask) != 0 && !isLoose[givens ^ mask]; };
      const auto target = std::ranges::find_if(
          targets_, [&](const ClueTarget& each) { return each.clues.contains(std::popcount(givens)); });
      if (isLoose[givens] || target == targets_.end() ||
          (!request_.clues && std::ranges::any_of(masks, isSpare)))
        continue;
      if (request_.goal.asksAnything()) {
        ShapedGrid puzzle{shape_};
        for (int cell = 0; cell < 16; ++cell)
          puzzle.digits[cell] = (givens >> cell & 1) != 0 ? reduced[grid][cell] : kBlank;
        if (!judge_.judge(puzzle, reduced[grid], {}).isMet) continue;
      }
      patterns_[target - targets_.begin()].push_back(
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

void ShapedGenerator::lookUp(std::uint64_t index, Digit* puzzle, Digit* solution) const {
  const std::vector<Pattern>& patterns = patterns_[chooseTarget(request_, targets_.size(), index)];
  const std::uint64_t number = IndexPermutation(patterns.size() * firstRows_.count(),
                                                Random(request_.seedOfGrids()))(index / patterns_.size());
  const Pattern pattern = patterns[number % patterns.size()];
  firstRows_.rename(listReducedGrids(shape_)[pattern.grid], number / patterns.size(), solution);
  for (int cell = 0; cell < 16; ++cell)
    puzzle[cell] = (pattern.givens >> cell & 1) != 0 ? solution[cell] : kBlank;
}

std::vector<DigTask> ShapedGenerator::startAttempts(std::span<const Attempt> attempts,
                                                    GeneratorRun& run) const {
  constexpr int kSmallestHastySide = 14;
  std::vector<std::uint64_t> indexes;
  for (const auto [index, number] : attempts) indexes.push_back(index * gridsEach_ + number % gridsEach_);
  const GridList grids = grids_.make(indexes, run.searcher);
  const Random stream(~request_.seedOfGrids());
  std::vector<DigTask> tasks;
  for (const auto [index, number] : attempts) {
    Random random = stream.fork(index).fork(number);
    const GridView grid = grids[tasks.size()];
    const std::vector<int>& counts = run.targetOf(index).counts;
    const int fewest = counts[request_.spread ? 0 : random.below(static_cast<int>(counts.size()))];
    tasks.emplace_back(grid, grid, random, fewest).isHasty =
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

  GeneratorRun run(request_, targets_, shape_, limits);
  const auto start = [&](std::span<const Attempt> attempts) { return startAttempts(attempts, run); };
  const auto finish = [&](std::uint64_t index, const DigTask& task, Shortfall& reached) {
    if (!run.meetsRequest(task.puzzle(), task.solution(), run.targetOf(index), judge_, reached)) return false;
    made.puzzles.set(index - firstIndex, task.puzzle());
    made.solutions.set(index - firstIndex, task.solution());
    run.noteMade(index);
    return true;
  };
  std::vector<std::uint64_t> indexes(count);
  std::iota(indexes.begin(), indexes.end(), firstIndex);
  if (const auto end =
          run.digUntilTaken(indexes, {.orbits = orbits_, .level = judge_.level()}, start, finish)) {
    made.puzzles.resize(*end - firstIndex);
    made.solutions.resize(*end - firstIndex);
  }
  made.guesses = run.searcher.guesses;
  made.shortfall = run.shortfall;
  return made;
}

}  // namespace sudoku
