#include "tools/cli/batch_command.hpp"
#include "tools/commands/commands.hpp"

namespace sudoku {

Command gridsCommand() {
  return {"grids",
          "Write N distinct complete grids",
          Command::Operands::Count,
          Options{{"--method", "M", "random (default): exactly uniform; template: disguises of one grid"},
                  firstDigitOption(),
                  rulesOption()} +
              shapeOptions() + batchOptions(),
          {"sudoku grids 1e6 --seed 7 -o grids.txt", "sudoku grids 3 --first-digit 5 --to pretty"},
          [](const Arguments& arguments) { return BatchCommand(arguments).generate(gridsFrom); }};
}

}  // namespace sudoku
