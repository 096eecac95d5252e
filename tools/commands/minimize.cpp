#include "pipeline/jobs/minimize_job.hpp"
#include "tools/cli/batch_command.hpp"
#include "tools/commands/commands.hpp"
#include "tools/options/puzzle_options.hpp"

namespace sudoku {

Command minimizeCommand() {
  return {"minimize",
          "Write a minimal puzzle from the givens of each puzzle or complete grid",
          Command::Operands::Inputs,
          Options{{"--clues", "A-B", "stop at A givens, and try again if more than B are left"},
                  symmetryOption(),
                  {"--copies", "K", "puzzles from each record (default: 1)"}} +
              difficultyOptions() + inputOptions() + batchOptions(),
          {"sudoku minimize puzzles.txt",
           "sudoku grids 10 | sudoku minimize --copies 5 --symmetry rotate180 --difficulty hard"},
          [](const Arguments& arguments) {
            BatchCommand command(arguments);
            MinimizeJob job(minimizeRequestFrom(arguments), copiesFrom(arguments), command.useSeed());
            return command.runOnInputs(job);
          }};
}

}  // namespace sudoku
