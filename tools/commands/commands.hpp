#pragma once

#include "tools/commands/command.hpp"

namespace sudoku {

/// Those that the program and the Python module share.
std::vector<Command> batchCommands();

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
Command sortCommand();
Command shuffleCommand();
Command sampleCommand();
Command statsCommand();
Command convertCommand();
Command filterCommand();
Command dedupeCommand();
Command augmentCommand();

// Only the program has these. Each is defined in the folder of its name.
Command benchCommand();
Command printCommand();
Command playCommand();

}  // namespace sudoku
