#pragma once

#include "tools/commands/command.hpp"

namespace sudoku {

Command printCommand();

}  // namespace sudoku
