#pragma once

#include <string_view>

#include "pipeline/files/rules_json.hpp"

// Other programs' ways to write a puzzle with rules. The readers throw `BadRules`.
namespace sudoku {

struct VariantPuzzle {
  Grid puzzle;
  RuleSet rules;
};

/// "3x3::k:" or "3x3:d:k:", then 81 numbers, each a cage's sum times 256 plus its id.
bool isKillerString(std::string_view text);
VariantPuzzle readKillerString(std::string_view text);

/// The JSON of f-puzzles.com: a "grid" of objects, and a key for each kind of clue.
bool isFPuzzle(const JsonValue& value);
VariantPuzzle readFPuzzle(const JsonValue& value);
/// Whether a key of it says something about the puzzle, such as its title, and is no part of it.
bool isFPuzzleRemark(std::string_view key);

}  // namespace sudoku
