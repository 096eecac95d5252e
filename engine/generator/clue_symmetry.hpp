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

/// Cells that a symmetry keeps all given or all blank.
class Orbit {
 public:
  void add(int cell) { cells_.at(size_++) = static_cast<std::uint8_t>(cell); }

  int size() const { return size_; }
  int operator[](int index) const { return cells_[index]; }
  const std::uint8_t* begin() const { return cells_.data(); }
  const std::uint8_t* end() const { return begin() + size_; }

  /// Only for 9x9.
  CellSet classic() const {
    CellSet cells;
    for (const int cell : *this) cells.insert(Cell(cell));
    return cells;
  }

 private:
  std::array<std::uint8_t, 4> cells_{};
  std::uint8_t size_ = 0;
};

inline std::vector<Orbit> orbitsOf(const ClueSymmetry& symmetry, Shape shape) {
  std::vector<Orbit> orbits;
  std::bitset<Shape::kMostCells> isTaken;
  const int side = shape.side();
  for (int first = 0; first < shape.cellCount(); ++first) {
    if (!isTaken[first]) orbits.emplace_back();
    for (int cell = first; !isTaken[cell];) {
      isTaken.set(cell);
      orbits.back().add(cell);
      const auto [row, column] = symmetry.image(cell / side, cell % side, side - 1);
      cell = row * side + column;
    }
  }
  return orbits;
}

/// The one with that name. Throws `std::invalid_argument` if there is none.
inline ClueSymmetry symmetryNamed(const std::string& name) {
  const auto* symmetry = std::ranges::find(kClueSymmetries, name, &ClueSymmetry::name);
  if (symmetry == kClueSymmetries.end()) throw std::invalid_argument("unknown symmetry '" + name + "'");
  return *symmetry;
}

}  // namespace sudoku
