#include "sudoku/generate.hpp"

#include <algorithm>
#include <stdexcept>

#include "engine/generator/puzzle_generator.hpp"
#include "engine/logic/ladder.hpp"

namespace sudoku {

std::vector<GeneratedPuzzle> generate(const GenerateOptions& options, std::size_t count,
                                      std::uint64_t first) {
  const auto* symmetry = std::ranges::find(kClueSymmetries, options.symmetry, &ClueSymmetry::name);
  if (symmetry == kClueSymmetries.end())
    throw std::invalid_argument("unknown symmetry '" + options.symmetry + "'");
  if (options.fewestClues < 0 || options.fewestClues > options.mostClues || options.mostClues > kCellCount) {
    throw std::invalid_argument("the range of clues must rise, and lie within 0 to 81");
  }
  if (first > RandomGrids::kCapacity || count > RandomGrids::kCapacity - first)
    throw std::invalid_argument("the series is not that long");

  const ValidationEngine classic = makeEngine({});
  const RuleSolver solver(options.rules != nullptr ? *options.rules : classic);
  PuzzleRequest request{
      .seed = options.seed, .symmetry = *symmetry, .rules = options.rules != nullptr ? &solver : nullptr};
  if (options.mostClues > 0) request.clues = {options.fewestClues, options.mostClues};
  if (options.lowestRating > 0 || options.highestRating < kHighestRating) {
    request.accept = makeDifficultyTest(
        {options.lowestRating, std::min(options.highestRating, kHighestRating)}, solver.constraints());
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
