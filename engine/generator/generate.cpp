#include "sudoku/generate.hpp"

#include <algorithm>
#include <stdexcept>

#include "engine/generator/puzzle_generator.hpp"
#include "sudoku/rules.hpp"

namespace sudoku {

std::vector<GeneratedPuzzle> generate(const GenerateOptions& options, std::size_t count,
                                      std::uint64_t first) {
  const ClueSymmetry symmetry = symmetryNamed(options.symmetry);
  if (const Range clues = options.clues.value_or(Range{});
      clues.least < 0 || clues.least > clues.most || clues.most > kCellCount) {
    throw std::invalid_argument("the range of clues must rise, and lie within 0 to 81");
  }
  if (first > RandomGrids::kCapacity || count > RandomGrids::kCapacity - first)
    throw std::invalid_argument("the series is not that long");

  const ValidationEngine classic = makeEngine({});
  const RuleSolver solver(options.rules != nullptr ? *options.rules : classic);
  PuzzleRequest request{.seed = options.seed,
                        .clues = options.clues,
                        .symmetry = symmetry,
                        .rules = options.rules != nullptr ? &solver : nullptr};
  if (options.rating) {
    if (options.rating->least > options.rating->most)
      throw std::invalid_argument("the range of ratings must rise");
    request.goal.difficulty =
        DifficultyGoal{options.rating->least, std::min(options.rating->most, kHighestRating)};
  }

  const GeneratedPuzzles made = PuzzleGenerator(request).generate(first, count);
  if (made.shortfall)
    throw std::runtime_error("gave up on puzzle " + std::to_string(first + made.puzzles.size()) +
                             "; loosen the options");
  std::vector<GeneratedPuzzle> puzzles(count);
  for (std::size_t i = 0; i < count; ++i) puzzles[i] = {made.puzzles[i], made.solutions[i]};
  return puzzles;
}

}  // namespace sudoku
