#pragma once

#include <string>

#include "engine/core/grid_list.hpp"
#include "sudoku/validation_engine.hpp"

// What is wrong with a puzzle, or with its solution.
namespace sudoku {

/// Whether every given of `puzzle` stands in `grid` too.
bool keepsGivens(GridView grid, GridView puzzle);

/// Whether no digit is twice in a row, a column or a box.
bool hasNoRepeats(GridView grid);

/// Such as "row r1c1 r1c5; box r1c1 r2c2", with `prefix` before each rule. Empty if there are none.
std::string describeRepeats(GridView grid, std::string_view prefix = "");

/// The same for all that is wrong with a puzzle and, if there is one, with its solution.
std::string describeFaults(GridView puzzle, GridView solution);

/// The same under any rules.
std::string describeFaults(const Grid& puzzle, const Grid* solution, const ValidationEngine& engine);

}  // namespace sudoku
