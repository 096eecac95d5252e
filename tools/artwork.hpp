#pragma once

#include <string>
#include <vector>

#include "engine/core/tables.hpp"
#include "sudoku/rules.hpp"

namespace sudoku {

/// What there is to draw of some rules, on a screen or on paper. It is read off their houses, so a new rule
/// is drawn without a change here.
struct Artwork {
  explicit Artwork(const RuleSet& rules);

  /// Equal for the cells of one box or region.
  PerCell<int> region{};
  /// The cells of further houses.
  CellSet shaded;
  /// The cells of a house that runs corner to corner, down or up from the left.
  CellSet fallingLine;
  CellSet risingLine;
  std::vector<Cage> cages;
  /// The extra rules in words, since not all can be drawn.
  std::string caption;
};

/// "hard", or nothing for rules that have no rating. The puzzle must have exactly one solution.
std::string difficultyLabel(const Grid& puzzle, const RuleSet& rules);

}  // namespace sudoku
