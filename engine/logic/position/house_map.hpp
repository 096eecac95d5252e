#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "engine/constraints/constraints.hpp"
#include "engine/core/digit_set.hpp"
#include "engine/logic/position/deductions.hpp"

namespace sudoku {

/// A position in `HouseMap::houses`.
using HouseId = std::uint8_t;

/// The houses of some rules, arranged for the techniques. Their order decides which of two equally easy steps
/// is taken, and follows Sudoku Explainer's, since the choice can change a rating. A smaller grid lies in the
/// top-left corner of the 9x9.
class HouseMap {
 public:
  enum class Kind { Box, Column, Row, Other };

  struct Entry {
    House house;
    Kind kind;
    /// A smaller house ends in a cell outside its grid, which never has a candidate.
    std::array<Cell, 9> cells;
  };

  /// Two houses that share two cells or more.
  struct Crossing {
    HouseId from;
    HouseId into;
    /// Houses like `from` that `into` also crosses.
    std::vector<HouseId> siblings;
  };

  /// A cell's place in a house, as a set of one of the nine.
  struct HousePlace {
    HouseId house;
    DigitSet place;
  };

  /// A crossing, as places in its two houses.
  struct Overlap {
    DigitSet from;
    DigitSet into;
    std::uint16_t crossing;
  };

  static constexpr std::size_t kMostHouses = 64;

  /// Throws `std::invalid_argument` for more houses than that. Constraints that are more than houses must
  /// outlive it. It serves for the steps that rate up to `ceiling`.
  explicit HouseMap(const Constraints& constraints, int ceiling = kHighestRating);

  static constexpr bool covers(Shape shape) { return shape.side() <= 9; }
  /// For classic puzzles of a shape that it covers.
  static const HouseMap& of(Shape shape);

  Shape shape() const { return shape_; }
  CellSet cells() const { return cells_; }
  DigitSet digits() const { return DigitSet::between(1, shape_.side()); }
  /// The number of a cell in a grid of its own shape.
  int numberOf(Cell cell) const { return cell.row() * shape_.side() + cell.column(); }
  /// Puts a grid of its shape into the corner.
  Grid embed(GridView grid) const;

  /// Null if houses and restrictions say all.
  const Deductions* deductions() const { return deductions_.get(); }

  /// Boxes and their like, columns, rows, others.
  std::span<const Entry> houses() const { return houses_; }
  CellSet cellsOf(HouseId id) const { return houses_[id].house.cells; }
  HouseId size() const { return static_cast<HouseId>(houses_.size()); }
  /// The nine of a kind, in order.
  HouseId firstOf(Kind kind) const { return firstOf_[static_cast<std::size_t>(kind)]; }
  /// A cell's box, then its row, its column and any others.
  std::span<const HousePlace> housesOf(Cell cell) const { return housesOf_[cell]; }
  std::span<const Crossing> crossings() const { return crossings_; }
  /// Those from one house.
  std::span<const Overlap> overlapsOf(HouseId id) const { return overlapsOf_[id]; }
  /// The most cells that two houses share.
  int widestOverlap() const { return widestOverlap_; }

  /// Only those that share a house.
  CellSet peers(Cell cell) const { return peers_[cell]; }
  CellSet commonPeers(CellSet cells) const { return commonTo(peers_, cells); }

  /// The cells from which no restriction, such as pencil marks, bars a digit.
  const PerDigit<CellSet>& allowedPlaces() const { return allowedPlaces_; }

  /// Arguments from uniqueness hold only under the classic houses. They swap candidates that are still there,
  /// so restrictions do them no harm.
  bool isClassic() const { return isClassic_; }

 private:
  HouseMap(Shape shape, std::span<const House> houses);

  Shape shape_;
  CellSet cells_;
  std::shared_ptr<const Deductions> deductions_;
  std::vector<Entry> houses_;
  PerCell<std::vector<HousePlace>> housesOf_;
  std::vector<Crossing> crossings_;
  std::vector<std::vector<Overlap>> overlapsOf_;
  int widestOverlap_ = 0;
  std::array<HouseId, 4> firstOf_{};
  PerCell<CellSet> peers_{};
  PerDigit<CellSet> allowedPlaces_{};
  bool isClassic_ = true;
};

}  // namespace sudoku
