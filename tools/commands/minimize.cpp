#include "pipeline/jobs/jobs.hpp"
#include "tools/commands/commands.hpp"
#include "tools/options/puzzle_options.hpp"

namespace sudoku {

Command minimizeCommand() {
  return {"minimize",
          "Remove givens from each puzzle or complete grid until none can go",
          Options{{"--clues", "A-B", "stop removing at A givens, and try again if more than B are left"},
                  symmetryOption(),
                  {"--copies", "K", "make K puzzles from each record (default: 1)"}} +
              difficultyOptions(),
          {"sudoku minimize puzzles.txt",
           "sudoku grids 10 | sudoku minimize --copies 5 --symmetry rotate180 --difficulty hard"},
          [](const Arguments& arguments, Plan& plan) {
            const MinimizeRequest request{arguments.range("--clues", 0, Shape::kMostCells),
                                          symmetryFrom(arguments), goalFrom(arguments)};
            plan.job = minimizeJob(request, copiesFrom(arguments), plan.useSeed());
          }};
}

}  // namespace sudoku
