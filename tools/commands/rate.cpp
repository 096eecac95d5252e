#include "pipeline/jobs/jobs.hpp"
#include "tools/commands/commands.hpp"

namespace sudoku {

Command rateCommand() {
  return {"rate",
          "Rate each puzzle from 1.0 to 11.9, on the scale of Sudoku Explainer",
          {},
          {"sudoku rate puzzles.txt",
           "sudoku rate puzzles.txt --fields puzzle,rating,difficulty,technique -o rated.csv"},
          [](const Arguments& /*arguments*/, Plan& plan) { plan.job = rateJob(); }};
}

}  // namespace sudoku
