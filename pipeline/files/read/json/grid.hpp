#pragma once

#include "pipeline/files/read/columns.hpp"
#include "pipeline/files/read/json/f_puzzles.hpp"
#include "pipeline/support/json.hpp"

// Grids in JSON: a string, a list of cells, or a list of rows.
namespace sudoku {

ScannedText scanGrid(const Json& value, const Notation& notation);
/// Saves finding words for what is wrong with each id, name and date.
bool isTooShortForGrid(const Json& value, const Notation& notation);

/// The grids of an object that has a key for each cell, as the indexes of their members.
std::vector<CellColumns> findCellMembers(const Json& object, const Notation& notation);
ScannedText scanCellMembers(const Json& object, const CellColumns& members, const Notation& notation);

/// Whether it, or anything inside it, looks like a grid.
bool holdsGrids(const Json& value, const Notation& notation);

/// The same for puzzles with blanks, other than `own` and what was made of it by filling in cells.
bool holdsOtherPuzzles(const Json& value, const Notation& notation, const ScannedText& own = {});

/// Calls `warn` for each key or value in `member` that looks like a rule.
void warnOfRuleHints(const Json& member, const std::function<void(std::string)>& warn);

/// A list, or an object whose keys are all numbers, as pandas writes a column.
bool isListLike(const Json& value);

}  // namespace sudoku
