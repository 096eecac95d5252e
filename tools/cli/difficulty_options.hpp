#pragma once

#include <optional>

#include "engine/logic/ladder.hpp"
#include "tools/cli/command.hpp"

namespace sudoku {

/// `--difficulty` and `--requires`.
Options difficultyOptions();

/// None if neither is given.
std::optional<DifficultyGoal> difficultyFrom(const Arguments& arguments);

}  // namespace sudoku
