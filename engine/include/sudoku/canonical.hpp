#pragma once

#include "sudoku/grid.hpp"

namespace sudoku {

/// The least text, a blank sorting lowest, among all classic puzzles that are equivalent to this one.
Grid canonicalForm(const Grid& puzzle);

}  // namespace sudoku
