#pragma once

#include <span>

#include "engine/core/random.hpp"
#include "engine/generator/clue_symmetry.hpp"
#include "sudoku/generate.hpp"

// How many givens a puzzle is to have, for any shape.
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

inline void requireClueRange(Range clues, Shape shape) {
  if (clues.least < 0 || clues.least > clues.most || clues.most > shape.cellCount())
    throw std::invalid_argument("the range of clues must rise, and lie within 0 to " +
                                std::to_string(shape.cellCount()));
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

/// The same, but throws `std::invalid_argument` if there are none.
inline std::vector<int> requireClueCounts(const ClueSymmetry& symmetry, std::span<const Orbit> orbits,
                                          int least, int most) {
  std::vector<int> counts = listClueCounts(orbits, least, most);
  if (counts.empty())
    throw std::invalid_argument("the symmetry " + std::string(symmetry.name) +
                                " allows no number of clues in that range");
  return counts;
}

/// For a spread: each stretch of `lots` records has one of each, in an order of its own.
inline std::size_t drawLot(std::uint64_t seed, std::size_t lots, std::uint64_t index) {
  return lots == 1 ? 0 : IndexPermutation(lots, Random(seed + 1).fork(index / lots))(index % lots);
}

}  // namespace sudoku
