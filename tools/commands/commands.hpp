#pragma once

#include "tools/cli/command.hpp"

namespace sudoku {

std::span<const Command> allCommands();

// Each is defined in the file of its name.
Command solveCommand();
Command countCommand();
Command checkCommand();
Command rateCommand();
Command explainCommand();
Command gridsCommand();
Command generateCommand();
Command enumerateCommand();
Command minimizeCommand();
Command revealCommand();
Command neighborsCommand();
Command statsCommand();
Command convertCommand();
Command filterCommand();
Command dedupeCommand();
Command augmentCommand();
Command printCommand();
Command playCommand();
Command benchCommand();

}  // namespace sudoku
