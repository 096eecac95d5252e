#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <vector>

#include "engine/constraints/constraints.hpp"

namespace sudoku {

/// A set of cells as plain words, for the one loop in which that matters: cells 0 to 63, and the other 17.
struct CellWords {
  std::uint64_t low;
  std::uint64_t high;

  constexpr void insert(Cell cell) {
    (cell.index() < 64 ? low : high) |= std::uint64_t{1} << cell.index() % 64;
  }
};

/// Times this, the 17 high cells stand three times in one word.
inline constexpr std::uint64_t kThreeTimes = 1 | std::uint64_t{1} << 17 | std::uint64_t{1} << 34;

/// With the high cells three times.
constexpr PerCell<CellWords> toPeerWords(const PerCell<CellSet>& peers) {
  PerCell<CellWords> words{};
  for (const Cell cell : kCells) {
    for (const Cell peer : peers[cell]) words[cell].insert(peer);
    words[cell].high *= kThreeTimes;
  }
  return words;
}

/// What all the lanes of a search obey besides the rows, columns and boxes.
struct LaneRules {
  using Cells = std::array<Cell, 9>;

  /// An index times this needs no shift to address vectors of any width.
  static constexpr int kScale = 8;

  /// A cell that sees a part of some house can hold only digits that the rest of that house can. Both are
  /// scaled.
  struct OutsideCell {
    std::uint16_t cell;
    /// For each three cells of the house, one bit for each that it does not see.
    std::array<std::uint16_t, 3> unseen;
  };
  struct WatchedHouse {
    Cells cells;
    std::vector<OutsideCell> outsideCells;
  };

  /// The constraints must `fit`.
  explicit LaneRules(const Constraints& constraints);

  static bool fit(const Constraints& constraints) {
    return constraints.needsNoPruning() && constraints.hasClassicHouses();
  }

  std::vector<Cells> houses;
  /// These enforce every exclusion, and find locked candidates beyond the classic ones.
  std::vector<WatchedHouse> watched;
  PerCell<CellWords> peers;
  /// What the rules leave of each cell's digits, if not all.
  std::optional<PencilMarks> allowed;
};

}  // namespace sudoku
