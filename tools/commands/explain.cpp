#include <unistd.h>

#include <cstdlib>

#include "pipeline/jobs/explain_job.hpp"
#include "tools/cli/batch_command.hpp"
#include "tools/cli/console.hpp"
#include "tools/commands/commands.hpp"

namespace sudoku {
namespace {

ExitCode runExplain(const Arguments& arguments) {
  BatchCommand command(arguments);
  const Format format = OutputWish(command.request.output, {}).format.value_or(Format::Line);
  const bool coloured = command.request.output.path == "-" && isatty(STDOUT_FILENO) != 0 &&
                        !namesFields(format) && wantsColour();
  ExplainJob job(format == Format::Jsonl, {arguments.has("--candidates"), coloured});
  return command.runOnInputs(job);
}

}  // namespace

Command explainCommand() {
  return {"explain",
          "Solve each puzzle step by step as a person would, with the reasons",
          Command::Operands::Inputs,
          Options{{"--candidates", "",
                   "draw the candidates at each step; on a terminal, with the pattern in colour"}} +
              inputOptions() + batchOptions(),
          {"sudoku generate 1 --requires x-wing | sudoku explain --candidates",
           "sudoku explain puzzles.txt --to jsonl"},
          runExplain};
}

}  // namespace sudoku
