#pragma once

#include "tools/cli/command.hpp"

namespace sudoku {

/// The options that stand without a command: the classroom form.
Options classroomOptions();

/// The whole program, apart from signals. It reports every error itself.
ExitCode runCommandLine(int argumentCount, const char* const* arguments);

}  // namespace sudoku
