#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "sudoku/rules.hpp"

namespace sudoku {

/// How hard a puzzle is for a person, on the scale of Sudoku Explainer 1.2.1.
struct Rating {
  /// 42 for a rating of 4.2; 0 for a complete grid.
  int tenths = 0;
  /// The techniques that were tried do not finish the puzzle, so it is harder than this.
  bool isLowerBound = false;
  /// The hardest technique needed, such as "x-wing"; "none" for a complete grid, "beyond" for a lower bound.
  std::string_view technique = "none";

  /// "4.2", or "9.0+".
  std::string toString() const;
  /// "easy" below 1.5, "medium" below 2.5, "hard" below 5.0, and "diabolical" from there.
  std::string_view difficulty() const;
};

/// The hardest puzzles take up to some seconds. None unless the puzzle has exactly one solution. Under rules
/// that are more than houses, the ratings of the further steps are this project's own.
std::optional<Rating> rate(const Grid& puzzle, const RuleSet& rules = {});

}  // namespace sudoku
