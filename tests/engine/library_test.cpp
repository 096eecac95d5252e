
#include "sudoku/generate.hpp"
#include "sudoku/rate.hpp"
#include "sudoku/solve.hpp"
#include "tests/support/reference.hpp"
#include "tests/support/sandbox.hpp"

namespace sudoku::test {
namespace {

using Library = Sandbox;

TEST_F(Library, GeneratesWhatTheProgramDoes) {
  const auto made =
      generate({.seed = 5, .clues = Range{26, 30}, .symmetry = "flip", .rating = Range{15, 24}}, 2, 1);
  EXPECT_EQ(
      textOf({made[0].puzzle, made[1].puzzle}),
      output("sudoku generate 3 --seed 5 --clues 26-30 --symmetry flip --difficulty medium | tail -n 2"));
  EXPECT_TRUE(isSolutionOf(made[1].solution, made[1].puzzle));
  EXPECT_THROW(generate({.symmetry = "spiral"}, 1), std::invalid_argument);
  EXPECT_THROW(generate({.clues = Range{30, 20}}, 1), std::invalid_argument);
}

TEST_F(Library, RefusesNonsense) {
  Grid characters;
  characters.digits.fill('1');
  SearchResult result;
  EXPECT_THROW(solveBatch({&characters, 1}, {}, {&result, 1}), std::invalid_argument);
  EXPECT_THROW(solve(characters, makeEngine({}), {}), std::invalid_argument);
  EXPECT_THROW(rate(characters), std::invalid_argument);
  EXPECT_THROW(makeEngine({}).runAll(characters), std::invalid_argument);
  EXPECT_THROW(makeEngine({}).canPlace({}, Cell(0), '1'), std::invalid_argument);

  Grid empty;
  EXPECT_THROW(solveBatch({&empty, 1}, {}, {&result, 1}, {&empty, 1}), std::invalid_argument);
  EXPECT_THROW(solve(empty, ValidationEngine(), {}), std::invalid_argument);
  EXPECT_THROW(makeEngine({.regions = Regions{}}), std::invalid_argument);
  EXPECT_THROW(makeEngine({.cages = {{CellSet::all(), 405}}}), std::invalid_argument);
}

}  // namespace
}  // namespace sudoku::test
