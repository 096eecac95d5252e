#pragma once

#include <span>
#include <vector>

#include "engine/rules/constraints.hpp"
#include "sudoku/rules.hpp"

namespace sudoku {

/// The digits in `added`, less those in `subtracted`, make `total`.
struct Sum {
  CellSet added;
  CellSet subtracted;
  int total = 0;

  bool operator==(const Sum&) const = default;
};

/// The cages' own sums, and the short ones that follow because each house adds up to 45: those of the cells
/// that cages leave over in a stretch of houses (innies), and of those that stick out of it (outies).
std::vector<Sum> deriveSums(std::span<const Cage> cages, std::span<const House> houses);

}  // namespace sudoku
