#include "tools/commands/commands.hpp"

namespace sudoku {

std::span<const Command> allCommands() {
  static const std::vector<Command> kCommands = {
      solveCommand(),   countCommand(),    checkCommand(),   rateCommand(),   explainCommand(),
      gridsCommand(),   generateCommand(), convertCommand(), filterCommand(), dedupeCommand(),
      augmentCommand(), printCommand(),    playCommand(),    benchCommand(),
  };
  return kCommands;
}

}  // namespace sudoku
