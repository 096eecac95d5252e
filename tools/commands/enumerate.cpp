#include "pipeline/jobs/enumerate_job.hpp"
#include "tools/cli/batch_command.hpp"
#include "tools/commands/commands.hpp"

namespace sudoku {

Command enumerateCommand() {
  return {"enumerate",
          "Write every solution of each puzzle",
          Command::Operands::Inputs,
          Options{{"--limit", "N", "at most N for each puzzle (default: 1e6; 0 for no limit)"}} +
              inputOptions() + batchOptions(),
          {"sudoku enumerate puzzles.txt",
           "sudoku enumerate puzzles.txt --limit 100 --fields puzzle,solution -o all.csv"},
          [](const Arguments& arguments) {
            EnumerateJob job(limitFrom(arguments, 1'000'000));
            return BatchCommand(arguments).runOnInputs(job);
          }};
}

}  // namespace sudoku
