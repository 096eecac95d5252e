#pragma once

#include "tools/commands/command.hpp"

namespace sudoku {

std::span<const Command> allCommands();

/// The options that stand without a command: the classroom form.
Options classroomOptions();

/// The whole program, apart from signals. It reports every error itself.
ExitCode runCommandLine(int argumentCount, const char* const* arguments);

}  // namespace sudoku
