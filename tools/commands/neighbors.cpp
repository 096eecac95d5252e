#include "engine/generator/neighbors.hpp"
#include "pipeline/jobs/neighbors_job.hpp"
#include "tools/cli/batch_command.hpp"
#include "tools/commands/commands.hpp"

namespace sudoku {

Command neighborsCommand() {
  return {"neighbors",
          "Write each puzzle with one solution that has some givens in place of the record's",
          Command::Operands::Inputs,
          Options{{"--remove", "A", "the givens that it lacks (default: 1; up to 2)"},
                  {"--add", "B", "the new ones that it has (default: 1; up to 2)"}} +
              inputOptions() + batchOptions(),
          {"sudoku neighbors puzzles.txt --remove 2 --to none",
           "sudoku neighbors puzzles.txt | sudoku dedupe --against puzzles.txt | sudoku filter --depth 2"},
          [](const Arguments& arguments) {
            NeighborsJob job(static_cast<int>(arguments.count("--remove", 0, kMostExchanged).value_or(1)),
                             static_cast<int>(arguments.count("--add", 0, kMostExchanged).value_or(1)));
            return BatchCommand(arguments).runOnInputs(job);
          }};
}

}  // namespace sudoku
