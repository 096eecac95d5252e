#pragma once

#include "engine/logic/position/position.hpp"

// Trial and error, as Denis Berthier defines it: try a candidate, and drop it if singles then reach a
// contradiction.
namespace sudoku {

inline constexpr int kGreatestDepth = 3;

/// 0 if singles solve the puzzle, and otherwise how deep the trials must nest; `ceiling + 1` for any more
/// than that. `solution` must be its only one.
int findDepth(const HouseMap& map, const Grid& puzzle, const Grid& solution, int ceiling = kGreatestDepth);

/// Whether a depth of 1 is enough.
bool isSolvedByTrials(Position position);

}  // namespace sudoku
