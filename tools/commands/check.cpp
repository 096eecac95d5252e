#include "pipeline/jobs/check_job.hpp"
#include "tools/cli/batch_command.hpp"
#include "tools/commands/commands.hpp"

namespace sudoku {

Command checkCommand() {
  return {"check",
          "Name the rules and cells that each puzzle breaks, and verify a solution column",
          Command::Operands::Inputs,
          inputOptions() + outputOptions(),
          {"sudoku check set.csv --to none", "sudoku check set.csv --fields puzzle,verdict -o report.csv"},
          [](const Arguments& arguments) {
            CheckJob job;
            return BatchCommand(arguments).runOnInputs(job);
          }};
}

}  // namespace sudoku
