#include "sudoku/generate.hpp"

#include <algorithm>
#include <stdexcept>

#include "engine/generator/shaped_generator.hpp"
#include "sudoku/shaped.hpp"

namespace sudoku {

namespace {

PuzzleGoal goalOf(const GenerateOptions& options) {
  if (!options.rating) return {};
  if (options.rating->least > options.rating->most)
    throw std::invalid_argument("the range of ratings must rise");
  return {DifficultyGoal{options.rating->least, std::min(options.rating->most, kHighestRating)}};
}

}  // namespace

std::vector<GeneratedPuzzle> generate(const GenerateOptions& options, std::size_t count,
                                      std::uint64_t first) {
  const ClueSymmetry symmetry = symmetryNamed(options.symmetry);
  if (options.clues) requireClueRange(*options.clues, {});
  if (first > RandomGrids::kCapacity || count > RandomGrids::kCapacity - first)
    throw std::invalid_argument("the series is not that long");

  std::optional<RuleSolver> solver;
  PuzzleRequest request{.seed = options.seed,
                        .clues = options.clues,
                        .symmetry = symmetry,
                        .rules = options.rules != nullptr ? &solver.emplace(*options.rules) : nullptr};
  request.goal = goalOf(options);
  const GeneratedPuzzles made = PuzzleGenerator(request).generate(first, count);
  if (made.shortfall) throwGaveUp(first + made.puzzles.size());
  std::vector<GeneratedPuzzle> puzzles(count);
  for (std::size_t i = 0; i < count; ++i) puzzles[i] = {made.puzzles[i], made.solutions[i]};
  return puzzles;
}

std::vector<ShapedPuzzle> generateShaped(Shape shape, const GenerateOptions& options, std::size_t count,
                                         std::uint64_t first) {
  std::vector<ShapedPuzzle> puzzles;
  if (shape.isClassic()) {
    for (const auto& [puzzle, solution] : generate(options, count, first))
      puzzles.push_back({GridView(puzzle).copy(), GridView(solution).copy()});
    return puzzles;
  }
  if (options.rules != nullptr) throw std::invalid_argument("extra rules are only for 9x9");
  const ShapedGenerator generator(shape, {.seed = options.seed,
                                          .clues = options.clues,
                                          .symmetry = symmetryNamed(options.symmetry),
                                          .goal = goalOf(options)});
  generator.requireLength(count > kNoLimit - first ? kNoLimit : first + count);
  const ShapedPuzzles made = generator.generate(first, count);
  if (made.shortfall) throwGaveUp(first + made.puzzles.size());
  for (std::size_t i = 0; i < count; ++i)
    puzzles.push_back({made.puzzles[i].copy(), made.solutions[i].copy()});
  return puzzles;
}

}  // namespace sudoku
