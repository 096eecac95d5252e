#pragma once

#include <optional>

#include "engine/generator/minimizer.hpp"
#include "tools/options/arguments.hpp"

// The options that say what kind of puzzle is wanted.
namespace sudoku {

/// `--difficulty` and `--requires`.
Options difficultyOptions();

/// None if neither is given.
std::optional<DifficultyGoal> difficultyFrom(const Arguments& arguments);

Option depthOption();
/// The difficulty and the depth, for a command that makes puzzles.
PuzzleGoal goalFrom(const Arguments& arguments);

Option symmetryOption();
ClueSymmetry symmetryFrom(const Arguments& arguments);

std::size_t copiesFrom(const Arguments& arguments);

/// In tenths.
int maxRatingFrom(const Arguments& arguments);

}  // namespace sudoku
