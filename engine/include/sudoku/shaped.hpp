#pragma once

#include <functional>
#include <span>
#include <vector>

#include "sudoku/generate.hpp"
#include "sudoku/shape.hpp"
#include "sudoku/solve.hpp"

// `solveBatch`, `enumerate`, `minimize` and `generate` for classic puzzles of any shape. Each throws
// `std::invalid_argument` where its namesake does, and for a digit that is too high for the shape.
namespace sudoku {

/// `puzzles` and `solutions` hold one grid after the other, each as its digits in reading order.
void solveShaped(Shape shape, std::span<const Digit> puzzles, const SearchLimits& limits,
                 std::span<SearchResult> results, std::span<Digit> solutions = {});

SearchResult enumerateShaped(const ShapedGrid& puzzle, const std::function<void(const ShapedGrid&)>& visit,
                             const SearchLimits& limits = {.solutions = kNoLimit});

std::optional<ShapedGrid> minimizeShaped(const ShapedGrid& puzzle, std::uint64_t seed = 0);

struct ShapedPuzzle {
  ShapedGrid puzzle;
  ShapedGrid solution;
};

/// Rules are only for 9x9, and a rating for sizes up to that. From 14x14 on, a few givens may be spare.
std::vector<ShapedPuzzle> generateShaped(Shape shape, const GenerateOptions& options, std::size_t count,
                                         std::uint64_t first = 0);

}  // namespace sudoku
