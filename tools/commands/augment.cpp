#include "pipeline/jobs/jobs.hpp"
#include "tools/commands/commands.hpp"
#include "tools/options/puzzle_options.hpp"

namespace sudoku {

Command augmentCommand() {
  return {"augment",
          "Write equivalents of each puzzle, with its digits, rows and columns swapped at random",
          {{"--copies", "K",
            "write K equivalents of each puzzle, and change its solution in the same way (default: 1)"},
           {"--keep-original", "", "write each puzzle itself before its equivalents"}},
          {"sudoku augment set.csv --copies 8 --seed 1 -o more.csv",
           "sudoku augment puzzles.txt --copies 8 --fields puzzle,solution -o more.npy"},
          [](const Arguments& arguments, Plan& plan) {
            plan.job = augmentJob(copiesFrom(arguments), plan.useSeed(), arguments.has("--keep-original"));
          }};
}

}  // namespace sudoku
