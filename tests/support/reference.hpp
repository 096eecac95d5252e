#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "engine/core/random.hpp"
#include "sudoku/grid.hpp"

// Plain code that shares nothing with the solvers, and against which they are held.
namespace sudoku::test {

/// Counts by backtracking, up to `limit`.
std::uint64_t referenceCount(const Grid& puzzle, std::uint64_t limit, Grid* firstSolution = nullptr);

/// Whether `solution` is complete, obeys the classic rules and keeps the givens.
bool isSolutionOf(const Grid& solution, const Grid& puzzle);

/// Throws unless `text` is 81 cells.
Grid gridOf(std::string_view text);

/// `grid`, with all other cells blank.
Grid keepOnly(const Grid& grid, CellSet cells);

Grid randomSolution(Random& random);

/// Puzzles with no, one and many solutions, some of them in conflict.
std::vector<Grid> mixedPuzzles(std::uint64_t seed, int count);

/// The canonical form, by trying all 2 x 1296 x 1296 arrangements.
Grid leastByExhaustion(const Grid& grid);

}  // namespace sudoku::test
