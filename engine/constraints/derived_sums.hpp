#pragma once

#include <vector>

#include "engine/constraints/constraints.hpp"

namespace sudoku {

/// A sum that follows because each house adds up to 45: that of the cells that cages leave over in a stretch
/// of houses (innies), less those that stick out of it (outies).
struct HouseSum {
  Sum sum;
  CellSet stretch;
  /// The first cell of each of the cages, and what they add up to.
  CellSet cages;
  int cageTotal = 0;
  int houses = 0;
};

/// Those of up to `mostCells` cells, in stretches of up to `mostHouses`. Some may be the same.
std::vector<HouseSum> findHouseSums(const Constraints& constraints, int mostCells, int mostHouses = 9);

/// The stated sums, and the short ones that follow from the houses.
std::vector<Sum> deriveSums(const Constraints& constraints);

}  // namespace sudoku
