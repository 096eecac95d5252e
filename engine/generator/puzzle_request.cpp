#include "engine/generator/puzzle_request.hpp"

#include <ctime>
#include <stdexcept>

#include "engine/generator/clue_counts.hpp"

namespace sudoku {
namespace {

constexpr int kFewestClassroomClues = 9;
constexpr int kMostClassroomClues = kCellCount - 18;

/// The numbers of givens that the range, the rules and the symmetry all allow.
std::vector<int> findClueCounts(const PuzzleRequest& request, Shape shape, std::span<const Orbit> orbits) {
  Range range = *request.clues;
  if (range.least < 0 || range.least > range.most || range.most > shape.cellCount())
    throw std::invalid_argument("the range of clues must rise, and lie within 0 to " +
                                std::to_string(shape.cellCount()));
  if (request.classroom) {
    if (range.least > kMostClassroomClues)
      throw std::invalid_argument("two blanks in every box make at least 18");
    if (range.most < kFewestClassroomClues)
      throw std::invalid_argument("a given in every row leaves at most 72 blanks");
    range = {std::max(range.least, kFewestClassroomClues), std::min(range.most, kMostClassroomClues)};
  }
  if (request.unique && request.rules == nullptr && !request.drawMarks) {
    const int fewest = fewestCluesOf(shape);
    if (range.most < fewest && shape.isClassic())
      throw std::invalid_argument(
          "no puzzle with fewer than 17 clues (more than 64 blanks) has exactly one solution");
    if (range.most < fewest)
      throw std::invalid_argument("no " + shape.name() + " puzzle with fewer than " + std::to_string(fewest) +
                                  " clues has exactly one solution");
    range.least = std::max(range.least, fewest);
  }
  std::vector<int> counts = listClueCounts(orbits, range.least, range.most);
  if (counts.empty())
    throw std::invalid_argument("the symmetry " + std::string(request.symmetry.name) +
                                " allows no number of clues in that range");
  return counts;
}

}  // namespace

double threadSeconds() {
  timespec time{};
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
  return static_cast<double>(time.tv_sec) + 1e-9 * static_cast<double>(time.tv_nsec);
}

std::uint64_t PuzzleRequest::seedOfGrids() const {
  std::uint64_t mixed = seed;
  // Each aspect has a tag, so that the same numbers for another one give another seed.
  const auto mix = [&](char tag, int first, int second = 0) {
    mixed = Random(mixed).fork(tag).fork(first).fork(second).next();
  };
  if (clues) mix(classroom ? 'b' : 'c', clues->least, clues->most);
  if (spread || !unique) mix('u', spread ? 1 : 0, unique ? 1 : 0);
  for (const char letter : symmetry.isNone() ? "" : symmetry.name) mix('s', letter);
  if (goal.difficulty) mix('r', goal.difficulty->least, goal.difficulty->most);
  if (goal.difficulty && goal.difficulty->technique) mix('t', static_cast<int>(*goal.difficulty->technique));
  if (goal.depth) mix('d', goal.depth->least, goal.depth->most);
  for (const CellSet pattern : patterns) {
    for (const Cell cell : pattern) mix('x', cell.index());
  }
  for (const char letter : markNames) mix('m', letter);
  for (int cell = 0; rules != nullptr && cell < kCellCount; ++cell)
    mix('p', rules->constraints().peers(Cell(cell)).size());
  return mixed;
}

ClueTargets listClueTargets(const PuzzleRequest& request, Shape shape, std::span<const Orbit> orbits) {
  ClueTargets targets;
  const auto addExactly = [&](int clues, CellSet pattern) {
    targets.emplace_back(std::vector{clues}, Range{clues, clues}, pattern);
  };
  if (!request.patterns.empty()) {
    for (const CellSet pattern : request.patterns) addExactly(pattern.size(), pattern);
  } else if (!request.clues) {
    targets.emplace_back(std::vector{0}, Range{0, shape.cellCount()});
  } else if (const std::vector<int> counts = findClueCounts(request, shape, orbits); request.spread) {
    for (const int clues : counts) addExactly(clues, {});
  } else {
    targets.emplace_back(counts, Range{counts.front(), counts.back()});
  }
  return targets;
}

std::size_t chooseTarget(const PuzzleRequest& request, std::size_t count, std::uint64_t index) {
  if (count == 1) return 0;
  if (!request.patterns.empty()) return index % count;
  return IndexPermutation(count, Random(request.seed + 1).fork(index / count))(index % count);
}

}  // namespace sudoku
