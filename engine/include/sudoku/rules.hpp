#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "sudoku/validation_engine.hpp"

namespace sudoku {

/// Cells that hold no digit twice and, if there is a sum, add up to it.
struct Cage {
  CellSet cells;
  std::optional<int> sum;

  bool operator==(const Cage&) const = default;
};

/// Nine sets of nine cells that together cover the grid.
using Regions = std::array<CellSet, 9>;

/// One line, dot or other clue of a rule that has cells of its own; see docs/rules.md.
struct Mark {
  /// Such as "thermo".
  std::string rule;
  std::vector<Cell> cells = {};
  std::vector<int> values = {};

  auto operator<=>(const Mark&) const = default;
};

/// The digits that each cell may hold; bit 0 stands for the digit 1.
using PencilMarks = std::array<std::uint16_t, kCellCount>;

/// A puzzle's rules as plain data. The default is classic Sudoku.
struct RuleSet {
  /// Extra rules, such as "diagonal" or "anti-knight".
  std::vector<std::string> names = {};
  /// They replace the boxes.
  std::optional<Regions> regions = {};
  std::vector<Cage> cages = {};
  std::vector<Mark> marks = {};
  std::optional<PencilMarks> pencilMarks = {};

  bool isClassic() const {
    return names.empty() && !regions && cages.empty() && marks.empty() && !pencilMarks;
  }
  bool operator==(const RuleSet&) const = default;
};

/// Rows, columns, boxes or regions, and all else in `rules`. Throws `std::invalid_argument` for an unknown
/// name, regions that do not divide the grid, or a cage or mark that makes no sense.
ValidationEngine makeEngine(const RuleSet& rules);

}  // namespace sudoku
