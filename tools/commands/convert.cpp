#include "tools/cli/batch_command.hpp"
#include "tools/commands/commands.hpp"

namespace sudoku {

Command convertCommand() {
  return {"convert",
          "Write the puzzles in another format, keeping the input's columns",
          Command::Operands::Inputs,
          inputOptions() + batchOptions(),
          {"sudoku convert set.csv -o set.jsonl.zst",
           "sudoku convert puzzles.txt --fields puzzle,solution -o set.npy"},
          [](const Arguments& arguments) {
            Job job({.keepsColumns = true});
            return BatchCommand(arguments).runOnInputs(job);
          }};
}

}  // namespace sudoku
