#pragma once

#include "pipeline/files/read/scanned_text.hpp"

// Killer puzzles and pencil marks, each written as one word.
namespace sudoku {

/// The word of `text` that is a killer in one of two notations, or nothing. One is "3x3::k:" or "3x3:d:k:",
/// then 81 numbers, each a cage's sum times 256 plus its id. The other has a character for each cell: its
/// cage's sum in base 36, or an arrow to another cell of the cage.
std::string_view findKillerString(std::string_view text);
/// Throws `BadRules`.
VariantPuzzle readKillerString(std::string_view text);

/// `places` has 729 characters, nine for each cell.
ScannedText scanPencilMarks(std::string_view places);

}  // namespace sudoku
