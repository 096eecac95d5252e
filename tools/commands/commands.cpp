#include "tools/commands/commands.hpp"

namespace sudoku {

std::span<const Command> allCommands() {
  static const std::vector<Command> kCommands = {
      solveCommand(),     countCommand(),   enumerateCommand(), checkCommand(),    rateCommand(),
      explainCommand(),   gridsCommand(),   generateCommand(),  minimizeCommand(), revealCommand(),
      neighborsCommand(), convertCommand(), filterCommand(),    dedupeCommand(),   augmentCommand(),
      statsCommand(),     printCommand(),   playCommand(),      benchCommand(),
  };
  return kCommands;
}

}  // namespace sudoku
