#pragma once

#include "tools/options/arguments.hpp"

namespace sudoku {

/// All that decides a run's results: the version, the command, its options, and the size and time of each
/// file that it reads. None if it reads a pipe, which cannot be read again.
std::optional<std::string> identifyRun(const Arguments& arguments, bool hasInputs);

}  // namespace sudoku
