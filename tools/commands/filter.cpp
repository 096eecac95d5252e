#include "engine/logic/depth.hpp"
#include "pipeline/jobs/filter_job.hpp"
#include "tools/commands/commands.hpp"
#include "tools/options/puzzle_options.hpp"

namespace sudoku {

Command filterCommand() {
  return {
      "filter",
      "Keep the records that meet every condition",
      Options{{"--unique", "", "exactly one solution"},
              {"--minimal", "", "one solution, and more without any one given"},
              {"--clues", "A-B", "the number of givens"},
              depthOption(),
              {"--guesses", "A-B", "what the solver needs to prove the solution unique"}} +
          difficultyOptions(),
      {"sudoku filter puzzles.txt --unique --clues 22-25",
       "sudoku filter set.csv --difficulty hard -o hard.csv"},
      [](const Arguments& arguments, Plan& plan) {
        plan.job = std::make_unique<FilterJob>(FilterConditions{
            arguments.has("--unique"), arguments.has("--minimal"),
            arguments.range("--clues", 0, Shape::kMostCells), difficultyFrom(arguments),
            arguments.range("--depth", 0, kGreatestDepth), arguments.range("--guesses", 0, 1'000'000'000)});
      }};
}

}  // namespace sudoku
