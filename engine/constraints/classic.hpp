#pragma once

#include "engine/core/tables.hpp"
#include "sudoku/validation_engine.hpp"

namespace sudoku {

/// The cells of `group` whose digit appears in it more than once.
CellSet findRepeats(const Grid& grid, CellSet group);

enum class Boxes { Included, LeftOut };

/// The rules "row", "column" and "box".
ValidationEngine makeClassicEngine(Boxes boxes = Boxes::Included);

/// Whether that engine would find nothing; much faster than asking it.
bool obeysClassicRules(const Grid& grid);

}  // namespace sudoku
