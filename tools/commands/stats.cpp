#include <unistd.h>

#include "tools/cli/batch_command.hpp"
#include "tools/commands/commands.hpp"

namespace sudoku {

Command statsCommand() {
  return {"stats",
          "Write one table of how often each value of the fields (default: clues) occurs",
          Command::Operands::Inputs,
          inputOptions() + batchOptions(),
          {"sudoku stats puzzles.txt", "sudoku stats puzzles.txt --fields difficulty,clues --to csv"},
          [](const Arguments& arguments) {
            BatchCommand command(arguments);
            command.request.countsValues = true;
            OutputRequest& output = command.request.output;
            if (output.fields.empty()) output.fields = {"clues"};
            if (!output.format && output.path == "-")
              output.format = isatty(STDOUT_FILENO) != 0 ? Format::Pretty : Format::Tsv;
            Job job;
            return command.runOnInputs(job);
          }};
}

}  // namespace sudoku
