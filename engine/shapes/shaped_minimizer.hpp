#pragma once

#include "engine/generator/minimizer.hpp"
#include "engine/solver/minimality.hpp"
#include "engine/solver/shaped_searcher.hpp"

// Minimal puzzles of any shape.
namespace sudoku {

/// The request has no goal.
void minimizeEach(const MinimizeRequest& request, std::span<MinimizeTaskOf<ShapedGrid>> tasks,
                  ShapedSearcher& searcher);

/// Of puzzles with one solution.
std::vector<Minimality> testMinimality(const GridList& puzzles, ShapedSearcher searcher);

}  // namespace sudoku
