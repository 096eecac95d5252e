#include "pipeline/jobs/jobs.hpp"
#include "pipeline/support/error.hpp"
#include "tools/commands/commands.hpp"

namespace sudoku {

Command revealCommand() {
  return {"reveal",
          "Add givens from the solution to each puzzle",
          {{"--clues", "A-B",
            "add givens until there are A to B; the number is drawn at random for each puzzle (required)"}},
          {"sudoku reveal puzzles.txt --clues 40-50",
           "sudoku generate 1000 | sudoku reveal --clues 17-45 --fields puzzle,solution,clues"},
          [](const Arguments& arguments, Plan& plan) {
            const std::optional<Range> clues = arguments.range("--clues", 0, Shape::kMostCells);
            if (!clues) throw Error("reveal needs --clues, such as --clues 30-40");
            plan.job = revealJob(*clues, plan.useSeed());
          }};
}

}  // namespace sudoku
