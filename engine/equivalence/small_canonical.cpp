#include "engine/equivalence/small_canonical.hpp"

#include <numeric>

#include "engine/core/once.hpp"

namespace sudoku {
namespace {

// With bytes, GCC 12 on AArch64 warns falsely that a permutation writes past the end.
using SmallLineOrder = std::array<int, 6>;

/// The orders of `side` lines that keep together each strip of `linesEach`.
std::vector<SmallLineOrder> listLineOrders(int side, int linesEach) {
  std::vector<SmallLineOrder> orders;
  SmallLineOrder order;
  std::iota(order.begin(), order.end(), 0);
  do {
    bool keepsStrips = true;
    for (int line = 0; line < side; ++line)
      keepsStrips &= order[line] / linesEach == order[line - line % linesEach] / linesEach;
    if (keepsStrips) orders.push_back(order);
  } while (std::next_permutation(order.begin(), order.begin() + side));
  return orders;
}

const std::vector<SmallLineOrder>& lineOrders(int side, int linesEach) {
  const auto& all = makeOnce([] {
    return std::array{listLineOrders(4, 2), listLineOrders(6, 2), listLineOrders(6, 3)};
  });
  return all[side == 4 ? 0 : linesEach - 1];
}

/// Makes `least` the image of `grid`, with its digits named in the order in which they appear, if that is
/// less.
void keepLesser(const Digit* grid, const SmallLineOrder& rows, const SmallLineOrder& columns,
                ShapedGrid& least) {
  const int side = least.shape.side();
  std::array<Digit, 7> labels{};
  Digit used = 0;
  bool isLess = false;
  Digit* next = least.digits.data();
  for (int row = 0; row < side; ++row) {
    for (int column = 0; column < side; ++column, ++next) {
      const Digit digit = grid[rows[row] * side + columns[column]];
      if (digit != kBlank && labels[digit] == 0) labels[digit] = ++used;
      if (!isLess && labels[digit] > *next) return;
      isLess |= labels[digit] < *next;
      *next = labels[digit];
    }
  }
}

}  // namespace

ShapedGrid findSmallCanonicalForm(GridView grid) {
  const Shape shape = grid.shape();
  const int side = shape.side();
  ShapedGrid least{shape};
  least.digits[0] = Shape::kMostSide;
  ShapedGrid transposed{shape};
  for (int cell = 0; cell < grid.size(); ++cell)
    transposed.digits[cell] = grid[cell % side * side + cell / side];

  const std::vector<SmallLineOrder>& columnOrders = lineOrders(side, shape.boxWidth());
  for (const SmallLineOrder& rows : lineOrders(side, shape.boxHeight())) {
    for (const SmallLineOrder& columns : columnOrders) {
      keepLesser(grid.begin(), rows, columns, least);
      if (shape.boxHeight() == shape.boxWidth()) keepLesser(transposed.digits.data(), rows, columns, least);
    }
  }
  return least;
}

}  // namespace sudoku
