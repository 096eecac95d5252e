#pragma once

#include "engine/logic/position/position.hpp"

// Quick measures of how near a puzzle with one solution is to something rare. They only guide a search.
namespace sudoku {

/// Up to 1, the share of the wrong candidates that survive a trial. Nearly 1 more if trials cannot solve the
/// puzzle, as for most that rate 9.5 or more.
float estimateHardness(const HouseMap& map, const Grid& puzzle);

/// From 0 to 1, by how few of the easier techniques get in its way. It must not be a chain.
float estimateNearness(const HouseMap& map, const Grid& puzzle, Technique technique);

}  // namespace sudoku
