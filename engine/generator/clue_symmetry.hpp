#pragma once

#include <array>
#include <bitset>
#include <span>
#include <string_view>
#include <vector>

#include "sudoku/cell.hpp"

namespace sudoku {

/// No classic puzzle with fewer givens has one solution (McGuire, Tugemann and Civario, 2012).
inline constexpr int kFewestClassicClues = 17;

/// A symmetry of the pattern of givens.
struct ClueSymmetry {
  std::string_view name;
  Cell (*image)(Cell);
};

inline constexpr std::array<ClueSymmetry, 6> kClueSymmetries = {{
    {"none", [](Cell cell) { return cell; }},
    {"rotate180", [](Cell cell) { return Cell(8 - cell.row(), 8 - cell.column()); }},
    {"rotate90", [](Cell cell) { return Cell(cell.column(), 8 - cell.row()); }},
    {"mirror", [](Cell cell) { return Cell(cell.row(), 8 - cell.column()); }},
    {"flip", [](Cell cell) { return Cell(8 - cell.row(), cell.column()); }},
    {"diagonal", [](Cell cell) { return Cell(cell.column(), cell.row()); }},
}};

/// The groups of cells that are all given or all blank.
inline std::vector<CellSet> orbitsOf(const ClueSymmetry& symmetry) {
  std::vector<CellSet> orbits;
  for (CellSet rest = CellSet::all(); !rest.empty(); rest -= orbits.back()) {
    CellSet orbit;
    for (Cell cell = rest.first(); !orbit.contains(cell); cell = symmetry.image(cell)) orbit.insert(cell);
    orbits.push_back(orbit);
  }
  return orbits;
}

/// The numbers of givens from `least` to `most` that whole groups can add up to.
inline std::vector<int> listClueCounts(std::span<const CellSet> orbits, int least, int most) {
  std::bitset<kCellCount + 1> possible(1);
  for (const CellSet orbit : orbits) possible |= possible << orbit.size();
  std::vector<int> counts;
  for (int clues = least; clues <= most; ++clues) {
    if (possible[clues]) counts.push_back(clues);
  }
  return counts;
}

}  // namespace sudoku
