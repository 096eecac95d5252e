#include "pipeline/jobs/solve_job.hpp"
#include "tools/cli/batch_command.hpp"
#include "tools/commands/commands.hpp"

namespace sudoku {

Command solveCommand() {
  return {"solve",
          "Write a solution for each puzzle",
          Command::Operands::Inputs,
          Options{{"--unique", "", "a second solution makes the record fail as 'multiple'"}} +
              inputOptions() + batchOptions(),
          {"sudoku solve puzzles.txt -o solutions.txt",
           "sudoku solve set.csv --unique --fields puzzle,solution,status -o solved.csv.zst"},
          [](const Arguments& arguments) {
            SolveJob job(arguments.has("--unique"));
            return BatchCommand(arguments).runOnInputs(job);
          }};
}

}  // namespace sudoku
