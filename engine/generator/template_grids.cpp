#include "engine/generator/template_grids.hpp"

#include <string_view>

namespace sudoku {
namespace {

constexpr std::string_view kTemplate =
    "123456789475928361869371245651249837792835614348617952584793126916582473237164598";

constexpr unsigned kLineOrders = 72;

/// The orders of nine lines that keep each in its three, and the first in its place.
constexpr auto kLines = [] {
  std::array<std::array<std::uint8_t, 9>, kLineOrders> orders{};
  for (std::uint64_t number = 0; number < kLineOrders; ++number) {
    std::uint64_t rest = number;
    for (int third = 0; third < 3; ++third) {
      const auto& order = kOrdersOfThree[takeChoice(rest, third == 0 ? 2 : 6)];
      for (int i = 0; i < 3; ++i)
        orders[number][3 * third + i] = static_cast<std::uint8_t>(3 * third + order[i]);
    }
  }
  return orders;
}();

/// The template under each order of its columns.
constexpr auto kShuffledTemplates = [] {
  std::array<Grid, kLineOrders> grids{};
  for (unsigned order = 0; order < kLineOrders; ++order) {
    for (const Cell cell : kCells) {
      grids[order][cell] = static_cast<Digit>(kTemplate[9 * cell.row() + kLines[order][cell.column()]] - '0');
    }
  }
  return grids;
}();

}  // namespace

Grid TemplateGrids::operator()(std::uint64_t index) const {
  std::uint64_t number = order_(index);
  const Digit first = firstDigit_ ? *firstDigit_ : static_cast<Digit>(random_.fork(index).between(1, 9));
  const PerDigit<Digit> labels = takeLabels(number, first);
  const Grid& source = kShuffledTemplates[takeChoice(number, kLineOrders)];
  const auto& rows = kLines[number];

  Grid grid;
#pragma GCC unroll 9
  for (int row = 0; row < 9; ++row) {
    const Digit* from = &source.digits[std::size_t{9} * rows[row]];
#pragma GCC unroll 9
    for (int column = 0; column < 9; ++column) grid.digits[9 * row + column] = labels[from[column]];
  }
  return grid;
}

}  // namespace sudoku
