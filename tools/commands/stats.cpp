#include <unistd.h>

#include "tools/commands/commands.hpp"

namespace sudoku {

Command statsCommand() {
  return {"stats",
          "Count how many records have each value of the --fields (default: clues)",
          {},
          {"sudoku stats puzzles.txt", "sudoku stats puzzles.txt --fields difficulty,clues --to csv"},
          [](const Arguments& /*arguments*/, Plan& plan) {
            plan.run.countsValues = true;
            OutputRequest& output = plan.run.output;
            if (output.fields.empty()) output.fields = {"clues"};
            if (!output.format && output.path == "-")
              output.format = isatty(STDOUT_FILENO) != 0 ? Format::Pretty : Format::Tsv;
          }};
}

}  // namespace sudoku
