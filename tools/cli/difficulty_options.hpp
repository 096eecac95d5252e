#pragma once

#include <optional>

#include "engine/logic/difficulty_goal.hpp"
#include "tools/cli/command.hpp"

namespace sudoku {

/// `--difficulty` and `--requires`.
Options difficultyOptions();

/// None if neither is given.
std::optional<DifficultyGoal> difficultyFrom(const Arguments& arguments);

/// In tenths.
int maxRatingFrom(const Arguments& arguments);

}  // namespace sudoku
