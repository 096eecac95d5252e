#pragma once

#include <span>

#include "engine/generator/clue_symmetry.hpp"
#include "sudoku/generate.hpp"

// How many givens a puzzle can have, for any shape.
namespace sudoku {

/// No classic puzzle with fewer givens has one solution (McGuire, Tugemann and Civario, 2012).
inline constexpr int kFewestClassicClues = 17;

/// The same for any shape. Beyond those that have been searched through, all digits but one must be there.
constexpr int fewestCluesOf(Shape shape) {
  return shape.isClassic()   ? kFewestClassicClues
         : shape.side() == 4 ? 4
         : shape.side() == 6 ? 8
                             : shape.side() - 1;
}

/// The numbers of givens from `least` to `most` that whole orbits can add up to.
inline std::vector<int> listClueCounts(std::span<const Orbit> orbits, int least, int most) {
  std::bitset<Shape::kMostCells + 1> possible(1);
  for (const Orbit& orbit : orbits) possible |= possible << orbit.size();
  std::vector<int> counts;
  for (int clues = least; clues <= most; ++clues) {
    if (possible[clues]) counts.push_back(clues);
  }
  return counts;
}

}  // namespace sudoku
