#pragma once

#include "engine/core/grid_list.hpp"
#include "engine/core/random.hpp"
#include "sudoku/generate.hpp"

namespace sudoku {

/// Adds givens from the solution, up to a number drawn evenly from those of `clues` that are not below the
/// puzzle's own. Returns false if there is no such number.
bool reveal(std::span<Digit> puzzle, GridView solution, Range clues, Random random);

}  // namespace sudoku
