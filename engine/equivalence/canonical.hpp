#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "sudoku/grid.hpp"

namespace sudoku {

/// Finds the least text, a blank sorting lowest, among all that a `Transformation` can make of a grid.
///
/// It builds that text row by row, and keeps every arrangement that ties for the rows so far. Columns that
/// have been blank throughout are left unordered until a row tells them apart, which keeps those ties few.
class Canonicaliser {
 public:
  /// For any grid, even one that breaks the rules.
  Grid operator()(const Grid& grid);

 private:
  /// Nine values of four bits, the first in the highest, so that numbers compare as rows do.
  using RowKey = std::uint64_t;

  struct Arrangement {
    std::array<std::uint8_t, 9> columns = {0, 1, 2, 3, 4, 5, 6, 7, 8};
    /// For each stack, how many of its first columns are still unordered: 0, 2 or 3. Stacks with three come
    /// first, and are unordered among themselves.
    std::array<std::uint8_t, 3> unordered = {3, 3, 3};
    /// For each digit; `kUnlabelled` until it has appeared.
    std::array<std::uint8_t, 10> labels = {0,           kUnlabelled, kUnlabelled, kUnlabelled, kUnlabelled,
                                           kUnlabelled, kUnlabelled, kUnlabelled, kUnlabelled, kUnlabelled};
    std::uint8_t labelsUsed = 0;
    std::uint8_t transposed = 0;
    std::uint16_t rowsUsed = 0;
    /// In place of `unordered`, for a grid with repeats. Bit i says that column i reads like the next of its
    /// stack so far, and bit 3s + 2 that stack s reads like the next.
    std::uint8_t alike = 0xff;

    bool isOrdered() const { return (unordered[0] | unordered[1] | unordered[2]) == 0; }
    /// Those that are unordered among themselves.
    int blankStacks() const { return unordered[1] != 3 ? 0 : unordered[2] == 3 ? 3 : 2; }
  };

  /// An arrangement, and a row that could come next.
  struct Choice {
    std::uint32_t arrangement;
    int row;
    RowKey key;
  };

  static constexpr std::uint8_t kUnlabelled = 10;

  const Digit* digitsOf(const Arrangement& arrangement, int row) const {
    return &grids_[arrangement.transposed].digits[std::size_t{9} * row];
  }
  void startWithTwoFullRows(Grid& least);
  void addFirstRow(Grid& least);
  void addRow(int index, Grid& least);
  void addRowWithRepeats(int index, Grid& least);
  template <class Visit>
  static void forEachColumnOrder(const Arrangement& arrangement, const Digit* digits, Visit visit);
  void findTwins();
  unsigned rowsAfter(const Arrangement& arrangement) const;
  static RowKey stackKey(const Arrangement& arrangement, const Digit* digits, int stack);
  static RowKey rowKey(const Arrangement& arrangement, const Digit* digits);
  static RowKey label(Arrangement& arrangement, const Digit* digits);
  void keepLeast(std::span<Choice> choices, RowKey best, int index, Grid& least);
  void orderColumns(const Digit* digits);
  void addPermutations(std::size_t first, int position, int count, int width);

  /// The grid, and its transpose.
  std::array<Grid, 2> grids_;
  /// For each of those and each row, the rows that may as well come before it: equal ones of its band, and
  /// those of equal bands. They matter only in a grid with repeats or several blank lines.
  std::optional<std::array<std::array<std::uint16_t, 9>, 2>> twins_;
  std::vector<Arrangement> tied_;
  std::vector<Arrangement> next_;
  std::vector<Choice> choices_;
};

}  // namespace sudoku
