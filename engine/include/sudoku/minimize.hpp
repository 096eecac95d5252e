#pragma once

#include <cstdint>
#include <optional>

#include "sudoku/validation_engine.hpp"

namespace sudoku {

/// A minimal puzzle from the givens of `puzzle`, which may be a complete grid; the seed picks one. None
/// unless it has exactly one solution. `rules` is null for classic Sudoku.
std::optional<Grid> minimize(const Grid& puzzle, std::uint64_t seed = 0,
                             const ValidationEngine* rules = nullptr);

}  // namespace sudoku
