#pragma once

#include "tools/commands/command.hpp"

namespace sudoku {

Command playCommand();

}  // namespace sudoku
