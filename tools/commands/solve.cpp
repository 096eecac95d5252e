#include "pipeline/jobs/jobs.hpp"
#include "tools/commands/commands.hpp"

namespace sudoku {

Command solveCommand() {
  return {
      "solve",
      "Write a solution for each puzzle",
      {{"--unique", "", "also look for a second solution, and report a puzzle that has one as 'multiple'"}},
      {"sudoku solve puzzles.txt -o solutions.txt",
       "sudoku solve set.csv --unique --fields puzzle,solution,status -o solved.csv.zst"},
      [](const Arguments& arguments, Plan& plan) { plan.job = solveJob(arguments.has("--unique")); }};
}

}  // namespace sudoku
