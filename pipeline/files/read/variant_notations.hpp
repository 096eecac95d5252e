#pragma once

#include <string_view>

#include "pipeline/batch/findings.hpp"
#include "pipeline/batch/rules_json.hpp"

// Other programs' ways to write a puzzle with rules. The readers throw `BadRules`.
namespace sudoku {

struct VariantPuzzle {
  Grid puzzle;
  RuleSet rules;
  std::vector<Remark> remarks = {};
};

/// The word of `text` that is a killer in one of two notations, or nothing. One is "3x3::k:" or "3x3:d:k:",
/// then 81 numbers, each a cage's sum times 256 plus its id. The other has a character for each cell: its
/// cage's sum in base 36, or an arrow to another cell of the cage.
std::string_view findKillerString(std::string_view text);
VariantPuzzle readKillerString(std::string_view text);

}  // namespace sudoku
