#pragma once

#include "pipeline/files/read/scanned_text.hpp"

// Finds a grid in a line, a field, or a list of cells.
namespace sudoku {

/// Finds the puzzle in a text: its cells, or 729 places of pencil marks, in one word, or in words of equal
/// length such as 1, 3, 9 or 27, with anything around them. No cell is ever borrowed from a neighbouring
/// word, and no second puzzle is passed over.
ScannedText scanPlainText(std::string_view text, const Notation& notation);
/// Calls `scanReply` if the notation is one of answers, and otherwise `scanPlainText`.
ScannedText scanForGrid(std::string_view text, const Notation& notation);

/// The grid whose cells stand each on its own, as in the fields of a row or the items of a list.
ScannedText scanCells(std::span<const std::string_view> cells, const Notation& notation);

}  // namespace sudoku
