// The installed functions for any shape.

#include "sudoku/shaped.hpp"

#include <numeric>
#include <stdexcept>

#include "engine/core/preconditions.hpp"
#include "engine/shapes/shaped_generator.hpp"
#include "engine/shapes/shaped_minimizer.hpp"
#include "engine/solver/enumeration.hpp"

namespace sudoku {

void solveShaped(Shape shape, std::span<const Digit> puzzles, const SearchLimits& limits,
                 std::span<SearchResult> results, std::span<Digit> solutions) {
  const std::size_t size = shape.cellCount();
  if (results.size() * size != puzzles.size() || (!solutions.empty() && solutions.size() != puzzles.size()))
    throw std::invalid_argument("solveShaped needs one result, and one solution or none, for each puzzle");
  requireSolutionLimit(limits.solutions);
  if (!puzzles.empty() && solutions.data() == puzzles.data())
    throw std::invalid_argument("solveShaped cannot solve in place");
  requireDigitsOf(shape, puzzles);

  constexpr std::size_t kSlice = 4096;
  std::ranges::fill(results, SearchResult{.gaveUp = true});
  for (std::size_t first = 0; first < results.size() && !limits.stop.stop_requested(); first += kSlice) {
    OpenSearches<ShapedCandidates> open{std::vector<std::uint32_t>(std::min(kSlice, results.size() - first))};
    std::iota(open.puzzles.begin(), open.puzzles.end(), 0U);
    searchShapedUntil({puzzles.subspan(first * size), results.subspan(first),
                       solutions.empty() ? solutions : solutions.subspan(first * size)},
                      open, {shape, limits});
  }
}

SearchResult enumerateShaped(const ShapedGrid& puzzle, const std::function<void(const ShapedGrid&)>& visit,
                             const SearchLimits& limits) {
  requireDigitsOf(puzzle.shape, GridView(puzzle));
  ShapedSearcher searcher{puzzle.shape, limits};
  return Enumeration<ShapedSearcher>(puzzle, limits.solutions).visitAll(searcher, [&](GridView solution) {
    visit(solution.copy());
  });
}

std::optional<ShapedGrid> minimizeShaped(const ShapedGrid& puzzle, std::uint64_t seed) {
  requireDigitsOf(puzzle.shape, GridView(puzzle));
  ShapedSearcher searcher{puzzle.shape};
  MinimizeTaskOf<ShapedGrid> task{puzzle, {puzzle.shape}, streamOf(puzzle, seed).fork(0)};
  const SearchResult result = searchShaped(puzzle, 2, searcher, task.solution.digits.data());
  if (result.count != 1 || result.gaveUp) return std::nullopt;
  minimizeEach({}, {&task, 1}, searcher);
  return task.end == MinimizeEnd::Made ? std::optional(task.puzzle) : std::nullopt;
}

std::vector<ShapedPuzzle> generateShaped(Shape shape, const GenerateOptions& options, std::size_t count,
                                         std::uint64_t first) {
  std::vector<ShapedPuzzle> puzzles;
  if (shape.isClassic()) {
    for (const auto& [puzzle, solution] : generate(options, count, first))
      puzzles.push_back({GridView(puzzle).copy(), GridView(solution).copy()});
    return puzzles;
  }
  if (options.rating || options.rules != nullptr)
    throw std::invalid_argument("ratings and extra rules are only for 9x9");
  const ShapedGenerator generator(
      shape, {.seed = options.seed, .clues = options.clues, .symmetry = symmetryNamed(options.symmetry)});
  generator.requireLength(count > kNoLimit - first ? kNoLimit : first + count);
  const ShapedPuzzles made = generator.generate(first, count);
  if (made.shortfall) throwGaveUp(first + made.puzzles.size());
  for (std::size_t i = 0; i < count; ++i)
    puzzles.push_back({made.puzzles[i].copy(), made.solutions[i].copy()});
  return puzzles;
}

}  // namespace sudoku
