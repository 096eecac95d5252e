#pragma once

#include <vector>

#include "engine/core/random.hpp"
#include "sudoku/shape.hpp"

// The reference solver for any shape.
namespace sudoku::test {

/// Every shape but 9x9.
std::vector<Shape> otherShapes();

std::uint64_t referenceCount(const ShapedGrid& puzzle, std::uint64_t limit);

bool solvesShaped(const ShapedGrid& solution, const ShapedGrid& puzzle);

/// Puzzles with no, one and many solutions, none of them hard.
std::vector<ShapedGrid> mixedPuzzles(Shape shape, std::uint64_t seed, int count);

}  // namespace sudoku::test
