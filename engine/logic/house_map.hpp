#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "engine/rules/constraints.hpp"

namespace sudoku {

/// A position in `HouseMap::houses`.
using HouseId = std::uint8_t;

/// The houses of some rules, arranged for the techniques. Their order decides which of two equally easy steps
/// is taken, and follows Sudoku Explainer's, since the choice can change a rating.
class HouseMap {
 public:
  enum class Kind { Box, Column, Row, Other };

  struct Entry {
    House house;
    Kind kind;
    std::array<Cell, 9> cells;
  };

  /// Two houses that share two cells or more.
  struct Crossing {
    HouseId from;
    HouseId into;
    /// Houses like `from` that `into` also crosses.
    std::vector<HouseId> siblings;
  };

  explicit HouseMap(const Constraints& constraints);

  /// Boxes and their like, columns, rows, others.
  std::span<const Entry> houses() const { return houses_; }
  CellSet cellsOf(HouseId id) const { return houses_[id].house.cells; }
  HouseId size() const { return static_cast<HouseId>(houses_.size()); }
  /// The nine of a kind, in order.
  HouseId firstOf(Kind kind) const;
  /// Boxes, then the row, the column and others.
  std::span<const HouseId> housesOf(Cell cell) const { return housesOf_[cell]; }
  std::span<const Crossing> crossings() const { return crossings_; }

  /// Only those that share a house.
  CellSet peers(Cell cell) const { return peers_[cell]; }
  CellSet commonPeers(CellSet cells) const;

  /// Arguments from uniqueness hold only under the classic rules.
  bool isClassic() const { return isClassic_; }

 private:
  std::vector<Entry> houses_;
  PerCell<std::vector<HouseId>> housesOf_;
  std::vector<Crossing> crossings_;
  PerCell<CellSet> peers_{};
  bool isClassic_;
};

}  // namespace sudoku
