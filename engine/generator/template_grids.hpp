#pragma once

#include <cstdint>
#include <optional>

#include "engine/core/random.hpp"
#include "engine/generator/numbering.hpp"

namespace sudoku {

/// Disguises of one grid: relabelled, with rows swapped within bands and columns within stacks, while the
/// top-left cell stays in place. No disguise maps the template onto itself, so no two are the same text.
class TemplateGrids {
 public:
  /// 2 x 6 x 6 orders of the rows, times as many of the columns.
  static constexpr std::uint64_t kArrangements = 5184;
  static constexpr std::uint64_t kCapacity = kOrdersOfEight * kArrangements;

  TemplateGrids(std::uint64_t seed, std::optional<Digit> firstDigit)
      : random_(seed), order_(kCapacity, random_), firstDigit_(firstDigit) {}

  /// `index` is below `kCapacity`.
  Grid operator()(std::uint64_t index) const;

 private:
  Random random_;
  IndexPermutation order_;
  std::optional<Digit> firstDigit_;
};

}  // namespace sudoku
