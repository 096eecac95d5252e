#pragma once

#include "pipeline/batch/rules_json.hpp"
#include "pipeline/files/read/columns.hpp"
#include "pipeline/files/read/grid_scanner.hpp"

// Grids among the values of a row, which are held as `Json` whatever the format.
namespace sudoku {

/// A string, a list of cells or of rows, or an object with a key for each cell.
ScannedText scanValue(const Json& value, const Notation& notation);
/// The same, but some programs give a list of all solutions.
ScannedText scanSolution(const Json& value, const Notation& notation);
/// A quick test that spares ids, names and dates the scan, and the building of its message.
bool isTooShortForGrid(const Json& value, const Notation& notation);

/// The grids of an object that has a key for each cell, as the indexes of their members.
std::vector<CellColumns> findCellMembers(const Json& object, const Notation& notation);

/// Whether it, or anything inside it, looks like a grid.
bool holdsGrids(const Json& value, const Notation& notation);
/// The same for puzzles with blanks, other than `own` and what was made of it by filling in cells.
bool holdsOtherPuzzles(const Json& value, const Notation& notation, const ScannedText& own = {});

/// Whether it has a label for each cell, in a pattern that no puzzle has: that of regions, cages or a mask.
bool isCellMap(const Json& value, const Notation& notation);

/// Whether a column of that name holds what a model said, and so is the one that counts in a file of answers.
bool namesReply(std::string_view name);

/// Who speaks in a message of a chat; empty for any other value.
std::string_view speakerOf(const Json& message);
inline bool isUser(std::string_view speaker) { return speaker == "user" || speaker == "human"; }
bool isChat(const Json& value);

}  // namespace sudoku
