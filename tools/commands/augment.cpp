#include "pipeline/jobs/augment_job.hpp"
#include "tools/cli/batch_command.hpp"
#include "tools/commands/commands.hpp"
#include "tools/options/puzzle_options.hpp"

namespace sudoku {

Command augmentCommand() {
  return {"augment",
          "Write random equivalents of each puzzle, with its solution transformed alike",
          Command::Operands::Inputs,
          Options{{"--copies", "K", "equivalents for each record (default: 1)"},
                  {"--keep-original", "", "write the record itself before its copies"}} +
              inputOptions() + batchOptions(),
          {"sudoku augment set.csv --copies 8 --seed 1 -o more.csv",
           "sudoku augment puzzles.txt --copies 8 --fields puzzle,solution -o more.npy"},
          [](const Arguments& arguments) {
            BatchCommand command(arguments);
            AugmentJob job(copiesFrom(arguments), command.useSeed(), arguments.has("--keep-original"));
            return command.runOnInputs(job);
          }};
}

}  // namespace sudoku
