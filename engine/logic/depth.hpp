#pragma once

#include "engine/logic/position/position.hpp"

// Trial and error, as Denis Berthier defines it: try a candidate, and drop it if singles then reach a
// contradiction.
namespace sudoku {

inline constexpr int kGreatestDepth = 3;

/// 0 if singles solve the puzzle, and otherwise how deep the trials must nest; `ceiling + 1` for any more
/// than that. The solution must be its only one, and the rules only houses.
int findDepth(const HouseMap& map, GridView puzzle, GridView shapedSolution, int ceiling = kGreatestDepth);

/// Throws `std::invalid_argument`, naming the rule, if the map has one that is more than houses.
void requireOnlyHouses(const HouseMap& map);

/// Whether a depth of 1 is enough.
bool isSolvedByTrials(Position position);

}  // namespace sudoku
