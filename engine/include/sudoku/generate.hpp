#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "sudoku/validation_engine.hpp"

namespace sudoku {

struct GenerateOptions {
  std::uint64_t seed = 0;
  /// The range of givens. While `mostClues` is 0, puzzles are minimal.
  int fewestClues = 0;
  int mostClues = 0;
  /// "none", "rotate180", "rotate90", "mirror", "flip" or "diagonal".
  std::string symmetry = "none";
  /// The range of `Rating::tenths`.
  int lowestRating = 0;
  int highestRating = 119;
  /// Null for classic Sudoku.
  const ValidationEngine* rules = nullptr;
};

struct GeneratedPuzzle {
  Grid puzzle;
  Grid solution;
};

/// Puzzles `first` to `first + count - 1` of the series that the options define, each with exactly one
/// solution. Throws `std::invalid_argument` for what no puzzle can meet, and `std::runtime_error` for what is
/// too rare.
std::vector<GeneratedPuzzle> generate(const GenerateOptions& options, std::size_t count,
                                      std::uint64_t first = 0);

}  // namespace sudoku
