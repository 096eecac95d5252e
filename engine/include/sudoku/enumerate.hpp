#pragma once

#include <functional>

#include "sudoku/solve.hpp"

namespace sudoku {

/// Shows `visit` each solution once, in a fixed order, up to `limits.solutions`. `rules` is null for classic
/// Sudoku, which needs no limit on guesses and has none.
SearchResult enumerate(const Grid& puzzle, const std::function<void(const Grid&)>& visit,
                       const SearchLimits& limits = {.solutions = kNoLimit},
                       const ValidationEngine* rules = nullptr);

}  // namespace sudoku
