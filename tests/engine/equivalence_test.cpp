#include <algorithm>

#include "engine/equivalence/canonical.hpp"
#include "engine/equivalence/transformation.hpp"
#include "engine/generator/puzzle_generator.hpp"
#include "tests/support/reference.hpp"
#include "tests/support/sandbox.hpp"

namespace sudoku::test {
namespace {

TEST(CanonicalForm, EqualsAnExhaustiveSearch) {
  const GeneratedPuzzles made = PuzzleGenerator({.seed = 12}).generate(0, 5);
  std::vector<Grid> grids = mixedPuzzles(13, 8);
  grids.insert(grids.end(), made.puzzles.begin(), made.puzzles.end());
  grids.insert(grids.end(), made.solutions.begin(), made.solutions.end());
  grids.push_back(
      gridOf("123456789456789123789123456231564897564897231897231564312645978645978312978312645"));
  grids.push_back(gridOf("1.1" + kEmptyPuzzle.substr(4) + '2'));
  // Equal rows, bands, columns and stacks, with and without repeats.
  grids.push_back(gridOf("123456789" + kEmptyPuzzle.substr(9)));
  Random random(15);
  for (int digits = 2; digits <= 9; ++digits) {
    const std::array<int, 2> periods = {random.between(1, 6), random.between(1, 9)};
    Grid& grid = grids.emplace_back();
    for (const Cell cell : kCells) {
      const Cell model(cell.row() % periods[0], cell.column() % periods[1]);
      grid[cell] = model == cell ? static_cast<Digit>(random.between(0, digits)) : grid[model];
    }
  }
  Canonicaliser canonicalFormOf;
  for (const Grid& grid : grids) EXPECT_EQ(canonicalFormOf(grid), leastByExhaustion(grid)) << grid;
  for (const char cell : {'.', '1'})
    EXPECT_EQ(canonicalFormOf(gridOf(std::string(81, cell))).toString(), std::string(81, cell));
}

TEST(CanonicalForm, IsTheSameForEveryDisguiseAtEveryDensity) {
  Random random(14);
  Canonicaliser canonicalFormOf;
  for (int round = 0; round < 1200; ++round) {
    Grid grid = randomSolution(random);
    while (grid.clueCount() > std::min(round % 100, 81)) grid.digits[random.below(81)] = kBlank;
    const Grid disguised = Transformation(random)(grid);
    const Grid least = canonicalFormOf(grid);
    ASSERT_EQ(canonicalFormOf(disguised), least) << grid;
    ASSERT_LE(least.digits, disguised.digits);
    ASSERT_EQ(referenceCount(least, 3), referenceCount(disguised, 3));
  }
}

}  // namespace
}  // namespace sudoku::test
