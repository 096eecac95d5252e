#include "tools/commands/commands.hpp"

namespace sudoku {

Command convertCommand() {
  return {"convert",
          "Write the puzzles in another format, keeping the input's columns",
          {},
          {"sudoku convert set.csv -o set.jsonl.zst",
           "sudoku convert puzzles.txt --fields puzzle,solution -o set.npy"},
          [](const Arguments& /*arguments*/, Plan& plan) {
            plan.job = {{.keepsColumns = true, .isQuick = true}};
          }};
}

}  // namespace sudoku
