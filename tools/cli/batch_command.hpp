#pragma once

#include "tools/commands/command.hpp"

namespace sudoku {

/// Carries out a command's plan on files, and prints its summary.
ExitCode runBatchCommand(const Command& command, const Arguments& arguments);

}  // namespace sudoku
