#pragma once

#include "tools/commands/command.hpp"

namespace sudoku {

/// "1,234", or for a slow job "0.33".
std::string describeRate(double rate);

/// Carries out a command's plan on files, and prints its summary.
ExitCode runBatchCommand(const Command& command, const Arguments& arguments);

}  // namespace sudoku
