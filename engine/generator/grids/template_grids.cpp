#include "engine/generator/grids/template_grids.hpp"

#include <cstring>
#include <string_view>

#include "engine/core/tables.hpp"
#include "engine/core/unroll.hpp"

namespace sudoku {
namespace {

/// New names for the digits, in which 1 becomes `first`. Takes one of 8! choices from `number`.
constexpr PerDigit<Digit> takeLabels(std::uint64_t& number, Digit first) {
  PerDigit<Digit> labels{kDigits};
  std::swap(labels[1], labels[first]);
  SUDOKU_UNROLL(7)
  for (Digit last = 9; last > 2; --last) {
    std::swap(labels[last], labels[static_cast<Digit>(2 + takeChoice(number, last - 1U))]);
  }
  return labels;
}

constexpr std::string_view kTemplate =
    "123456789475928361869371245651249837792835614348617952584793126916582473237164598";

constexpr unsigned kLineOrders = TemplateGrids::kLineOrders;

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

}  // namespace

Grid TemplateGrids::makeBase(std::uint64_t base) const {
  std::uint64_t number = order_(base);
  const PerDigit<Digit> labels =
      takeLabels(number, firstDigit_.value_or(static_cast<Digit>(random_.fork(base).between(1, 9))));
  Grid grid;
  for (const Cell cell : kCells)
    grid[cell] = labels[static_cast<Digit>(kTemplate[9 * cell.row() + kLines[number][cell.column()]] - '0')];
  return grid;
}

void TemplateGrids::fill(std::uint64_t first, std::span<Grid> grids) const {
  // Relabelling costs more than writing a grid does, so each base serves for all orders of the rows. A few
  // bases take turns, so that neighbouring grids do not look alike.
  constexpr std::uint64_t kTurns = 32;
  constexpr std::uint64_t kPeriod = kTurns * kLineOrders;
  static_assert(kCapacity % kPeriod == 0);

  std::array<Grid, kTurns> bases;
  for (std::uint64_t index = first; index < first + grids.size(); ++index) {
    const std::uint64_t turn = index % kTurns;
    if (index - first < kTurns || index % kPeriod < kTurns)
      bases[turn] = makeBase(index / kPeriod * kTurns + turn);
    const auto& rows = kLines[(index / kTurns + 25 * turn) % kLineOrders];
    SUDOKU_UNROLL(9)
    for (std::size_t row = 0; row < 9; ++row) {
      std::memcpy(&grids[index - first].digits[9 * row], &bases[turn].digits[std::size_t{9} * rows[row]], 9);
    }
  }
}

}  // namespace sudoku
