#pragma once

#include "pipeline/batch/rules_json.hpp"
#include "pipeline/files/read/scanned_text.hpp"

// The JSON of f-puzzles.com: a "grid" of objects, and a key for each kind of clue.
namespace sudoku {

bool isFPuzzle(const Json& value);
/// Throws `BadRules`, also for a clue that no rule takes.
VariantPuzzle readFPuzzle(const Json& value);
/// Whether a key of it says something about the puzzle, such as its title, and is no part of it.
bool isFPuzzleRemark(std::string_view key);

}  // namespace sudoku
