#pragma once

#include <optional>

#include "engine/core/random.hpp"
#include "engine/logic/position/house_map.hpp"
#include "engine/solver/searcher.hpp"
#include "sudoku/generate.hpp"

namespace sudoku {

/// Why no classic puzzle with one solution has its givens in just these cells; empty if there may be one.
std::string findPatternFault(CellSet pattern);

/// One short search for a puzzle with one solution and givens in just these cells. It starts from those of
/// `grid`, and changes one at a time, favouring the digits after which singles leave few candidates. Those
/// that rate `ceiling` or less must solve it, if that leaves out some singles.
std::optional<GeneratedPuzzle> fitPattern(const HouseMap& map, CellSet pattern, int ceiling, const Grid& grid,
                                          Random random, Searcher& searcher);

}  // namespace sudoku
