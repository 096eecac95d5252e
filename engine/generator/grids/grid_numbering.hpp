#pragma once

#include <memory>
#include <mutex>

#include "engine/generator/grids/bands.hpp"
#include "sudoku/grid.hpp"

namespace sudoku {

/// The number of a complete grid, in three independent parts.
struct GridNumber {
  /// In the top-left cell.
  Digit firstDigit = 1;
  /// Below `GridNumbering::kArrangements`.
  std::uint64_t arrangement = 0;
  /// Below `GridNumbering::structures()`.
  std::uint64_t structure = 0;

  bool operator==(const GridNumber&) const = default;
};

/// A one-to-one map between all complete grids and their numbers, without any search.
///
/// Once the digits of every column of every box are chosen, the three bands can be filled independently, as
/// Felgenhauer, Jarvis and Kjell Pettersen used to count the grids. So a structure is the top band's columns,
/// one of 56 ways to continue each stack, and a filling of each band.
class GridNumbering {
 public:
  /// The first box's columns, the order of the lower bands, and the orders of the lines in each band and
  /// stack, of which the first digit has fixed two in part.
  static constexpr std::uint64_t kArrangements = std::uint64_t{kSplits} * 2 * 72 * 72;

  static const GridNumbering& instance();

  std::uint64_t structures() const { return firstStructures_.back(); }
  Grid gridOf(GridNumber number) const;
  /// The grid must be complete and valid.
  GridNumber numberOf(const Grid& grid) const;

 private:
  /// The first stack needs only half of its continuations, since the lower bands can be swapped.
  static constexpr int kFirstContinuations = kContinuations / 2;

  /// The ways to go on below the model of a class.
  struct LowerBands {
    /// By stack and continuation, the columns in both bands.
    std::array<std::array<std::array<Split, 2>, kContinuations>, 3> columns;
    /// By the continuations of the first two stacks, the ways that come before; then all of them.
    std::array<std::uint32_t, kFirstContinuations * kContinuations + 1> before;
  };

  struct Structure {
    Bands::Band top;
    std::array<int, 3> continuations;
    std::array<std::uint32_t, 3> fillings;
  };

  /// The row and the column of each digit in each box, in the digits and the stacks of the top band's model,
  /// before any lines are reordered.
  struct Places {
    std::array<BandFilling, 3> rows;
    std::array<std::array<DigitMap, 3>, 3> columns;
  };

  GridNumbering();

  const LowerBands& lowerBandsOf(std::size_t classIndex) const;
  static BandColumns columnsOf(const LowerBands& lower, std::array<int, 3> continuations, int band);
  std::uint32_t countWays(const LowerBands& lower, std::array<int, 3> continuations) const;
  Structure structureOf(std::uint64_t number) const;
  std::uint64_t numberOf(const Structure& structure) const;
  BandFilling fillingOf(BandColumns columns, std::uint32_t filling) const;
  Places placesOf(const Structure& structure) const;
  Structure findStructure(Bands::Band top, const Places& places) const;

  Bands bands_;
  /// For each kind of top band, and then their number.
  std::array<std::uint64_t, Bands::kKinds + 1> firstStructures_{};
  /// For each class. Working out all would take longer than a short run.
  mutable std::vector<std::unique_ptr<LowerBands>> lower_;
  mutable std::vector<std::once_flag> lowerFlags_;
};

}  // namespace sudoku
