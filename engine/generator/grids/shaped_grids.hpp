#pragma once

#include <optional>

#include "engine/core/random.hpp"
#include "engine/solver/searcher.hpp"

namespace sudoku {

/// All grids of 4x4 or 6x6 whose first row counts up from 1. Every grid is one of them with other names for
/// its digits.
const GridList& listReducedGrids(Shape shape);

/// Numbers the ways to begin a grid: its first row and, if `isWide`, the rest of its first box and column.
class Openings {
 public:
  Openings(Shape shape, std::optional<Digit> firstDigit, bool isWide);

  /// If there are more than fit into a number, chance decides the rest.
  std::uint64_t count() const { return count_; }
  ShapedGrid make(std::uint64_t number, Random random) const;
  /// `reduced` with that first row.
  void rename(GridView reduced, std::uint64_t number, Digit* grid) const;

 private:
  struct Choice {
    int cell;
    int options;
    bool isNumbered;
  };

  Shape shape_;
  std::optional<Digit> firstDigit_;
  std::vector<Choice> choices_;
  std::uint64_t count_ = 1;
};

/// A seeded series of distinct grids. Up to 6x6 it is a permutation of all there are. Larger ones differ in
/// their openings, and are completed by randomised backtracking.
class ShapedGrids {
 public:
  ShapedGrids(Shape shape, std::uint64_t seed, std::optional<Digit> firstDigit);

  std::uint64_t count() const { return openings_.count() * (reduced_ != nullptr ? reduced_->size() : 1); }
  /// `indexes` lie below `count`. Throws `std::runtime_error` if a search gives up.
  GridList make(std::span<const std::uint64_t> indexes, Searcher& searcher) const;

 private:
  Shape shape_;
  Random random_;
  const GridList* reduced_;
  Openings openings_;
  IndexPermutation order_;
};

}  // namespace sudoku
