#include "pipeline/jobs/count_job.hpp"
#include "tools/cli/batch_command.hpp"
#include "tools/commands/commands.hpp"

namespace sudoku {

Command countCommand() {
  return {"count",
          "Count the solutions of each puzzle, up to a limit",
          Command::Operands::Inputs,
          Options{{"--limit", "N", "stop counting at N (default: 2; 0 for no limit)"}} + inputOptions() +
              batchOptions(),
          {"sudoku count puzzles.txt", "sudoku count puzzles.txt --limit 1e6 --fields puzzle,count"},
          [](const Arguments& arguments) {
            CountJob job(limitFrom(arguments, kDefaultCountLimit));
            return BatchCommand(arguments).runOnInputs(job);
          }};
}

}  // namespace sudoku
