#pragma once

#include <cstdint>
#include <optional>
#include <span>

#include "engine/core/choices.hpp"
#include "engine/core/random.hpp"
#include "sudoku/grid.hpp"

namespace sudoku {

/// Disguises of one grid: relabelled, with rows swapped within bands and columns within stacks, while the
/// top-left cell stays in place. No disguise maps the template onto itself, so no two are the same text.
class TemplateGrids {
 public:
  /// 2 x 6 x 6 orders of the rows, and as many of the columns.
  static constexpr unsigned kLineOrders = 72;
  static constexpr std::uint64_t kArrangements = std::uint64_t{kLineOrders} * kLineOrders;
  static constexpr std::uint64_t kCapacity = kOrdersOfEight * kArrangements;

  TemplateGrids(std::uint64_t seed, std::optional<Digit> firstDigit)
      : random_(seed), order_(kCapacity / kLineOrders, random_), firstDigit_(firstDigit) {}

  /// The indexes from `first` on must be below `kCapacity`.
  void fill(std::uint64_t first, std::span<Grid> grids) const;

 private:
  /// The template under one choice of labels and columns.
  Grid makeBase(std::uint64_t base) const;

  Random random_;
  IndexPermutation order_;
  std::optional<Digit> firstDigit_;
};

}  // namespace sudoku
