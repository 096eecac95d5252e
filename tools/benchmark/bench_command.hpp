#pragma once

#include "tools/commands/command.hpp"

namespace sudoku {

Command benchCommand();

}  // namespace sudoku
