#include "sudoku/generate.hpp"

#include <algorithm>
#include <stdexcept>

#include "engine/generator/shaped_generator.hpp"
#include "sudoku/shaped.hpp"

namespace sudoku {
namespace {

PuzzleRequest requestOf(const GenerateOptions& options) {
  PuzzleRequest request{
      .seed = options.seed, .clues = options.clues, .symmetry = symmetryNamed(options.symmetry)};
  if (const std::optional<Range> rating = options.rating) {
    if (rating->least > rating->most) throw std::invalid_argument("the range of ratings must rise");
    request.goal.difficulty = {rating->least, std::min(rating->most, kHighestRating)};
  }
  return request;
}

[[noreturn]] void throwGaveUp(std::uint64_t index) {
  throw std::runtime_error("gave up on puzzle " + std::to_string(index) + "; loosen the options");
}

}  // namespace

std::vector<GeneratedPuzzle> generate(const GenerateOptions& options, std::size_t count,
                                      std::uint64_t first) {
  PuzzleRequest request = requestOf(options);
  if (first > RandomGrids::kCapacity || count > RandomGrids::kCapacity - first)
    throw std::invalid_argument("the series is not that long");

  std::optional<RuleSolver> solver;
  if (options.rules != nullptr) request.rules = &solver.emplace(*options.rules);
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
  const ShapedGenerator generator(shape, requestOf(options));
  generator.requireLength(count > kNoLimit - first ? kNoLimit : first + count);
  const ShapedPuzzles made = generator.generate(first, count);
  if (made.shortfall) throwGaveUp(first + made.puzzles.size());
  for (std::size_t i = 0; i < count; ++i)
    puzzles.push_back({made.puzzles[i].copy(), made.solutions[i].copy()});
  return puzzles;
}

}  // namespace sudoku
