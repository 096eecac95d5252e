#pragma once

#include <algorithm>
#include <array>
#include <bitset>
#include <stdexcept>
#include <string_view>
#include <utility>
#include <vector>

#include "sudoku/shape.hpp"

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

/// A symmetry of the pattern of givens.
struct ClueSymmetry {
  using Place = std::pair<int, int>;

  std::string_view name;
  /// `last` is the number of the last row.
  Place (*image)(int row, int column, int last);

  bool isNone() const { return name == "none"; }
};

inline constexpr std::array<ClueSymmetry, 6> kClueSymmetries = {{
    {"none", [](int row, int column, int /*last*/) { return std::pair(row, column); }},
    {"rotate180", [](int row, int column, int last) { return std::pair(last - row, last - column); }},
    {"rotate90", [](int row, int column, int last) { return std::pair(column, last - row); }},
    {"mirror", [](int row, int column, int last) { return std::pair(row, last - column); }},
    {"flip", [](int row, int column, int last) { return std::pair(last - row, column); }},
    {"diagonal", [](int row, int column, int /*last*/) { return std::pair(column, row); }},
}};

/// The groups of cells that are all given or all blank.
using Orbit = std::vector<int>;
inline std::vector<Orbit> orbitsOf(const ClueSymmetry& symmetry, Shape shape) {
  std::vector<Orbit> orbits;
  std::bitset<Shape::kMostCells> isTaken;
  const int side = shape.side();
  for (int first = 0; first < shape.cellCount(); ++first) {
    if (!isTaken[first]) orbits.emplace_back();
    for (int cell = first; !isTaken[cell];) {
      isTaken.set(orbits.back().emplace_back(cell));
      const auto [row, column] = symmetry.image(cell / side, cell % side, side - 1);
      cell = row * side + column;
    }
  }
  return orbits;
}

/// The same for 9x9.
inline std::vector<CellSet> orbitsOf(const ClueSymmetry& symmetry) {
  std::vector<CellSet> orbits;
  for (const Orbit& orbit : orbitsOf(symmetry, Shape())) {
    CellSet& cells = orbits.emplace_back();
    for (const int cell : orbit) cells.insert(Cell(cell));
  }
  return orbits;
}

/// The numbers of givens from `least` to `most` that whole groups can add up to.
template <class Orbits>
std::vector<int> listClueCounts(const Orbits& orbits, int least, int most) {
  std::bitset<Shape::kMostCells + 1> possible(1);
  for (const auto& orbit : orbits) possible |= possible << orbit.size();
  std::vector<int> counts;
  for (int clues = least; clues <= most; ++clues) {
    if (possible[clues]) counts.push_back(clues);
  }
  return counts;
}

/// The one with that name. Throws `std::invalid_argument` if there is none.
inline ClueSymmetry symmetryNamed(const std::string& name) {
  const auto* symmetry = std::ranges::find(kClueSymmetries, name, &ClueSymmetry::name);
  if (symmetry == kClueSymmetries.end()) throw std::invalid_argument("unknown symmetry '" + name + "'");
  return *symmetry;
}

}  // namespace sudoku
