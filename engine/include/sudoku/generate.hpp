#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "sudoku/validation_engine.hpp"

namespace sudoku {

/// From `least` to `most`, both included.
struct Range {
  int least = 0;
  int most = 0;

  constexpr bool contains(int value) const { return least <= value && value <= most; }
};

struct GenerateOptions {
  std::uint64_t seed = 0;
  /// Without it, puzzles are minimal.
  std::optional<Range> clues = {};
  /// "none", "rotate180", "rotate90", "mirror", "flip" or "diagonal".
  std::string symmetry = "none";
  /// In tenths, as in `Rating`.
  std::optional<Range> rating = {};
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
