#include <algorithm>

#include "sudoku/generate.hpp"
#include "sudoku/rate.hpp"
#include "tests/support/reference.hpp"
#include "tests/support/sandbox.hpp"

namespace sudoku::test {
namespace {

using Library = Sandbox;

TEST_F(Library, GeneratesWhatTheProgramDoes) {
  const auto made = generate({.seed = 5,
                              .fewestClues = 26,
                              .mostClues = 30,
                              .symmetry = "flip",
                              .lowestRating = 15,
                              .highestRating = 24},
                             2, 1);
  EXPECT_EQ(
      textOf({made[0].puzzle, made[1].puzzle}),
      output("sudoku generate 3 --seed 5 --clues 26-30 --symmetry flip --difficulty medium | tail -n 2"));
  EXPECT_TRUE(isSolutionOf(made[1].solution, made[1].puzzle));
  EXPECT_THROW(generate({.symmetry = "spiral"}, 1), std::invalid_argument);
  EXPECT_THROW(generate({.fewestClues = 30, .mostClues = 20}, 1), std::invalid_argument);
}

}  // namespace
}  // namespace sudoku::test
