#pragma once

#include <array>
#include <numeric>
#include <span>

#include "engine/core/grid_list.hpp"
#include "engine/core/random.hpp"

namespace sudoku {

/// One of the ways to turn a classic puzzle into an equivalent one: its bands, stacks, and the lines within
/// them may be reordered, and its digits renamed. If its boxes are square, it may be transposed.
class Transformation {
 public:
  /// The numbers that a random one takes from its stream.
  static constexpr std::uint64_t drawsFor(Shape shape) { return 3 * (shape.side() - 1) + 1; }

  /// Each is equally likely; for 9x9 there are 3,359,232 x 9!.
  explicit Transformation(Random& random, Shape shape = {})
      : shape_(shape),
        rows_(drawLineOrder(random, shape.boxWidth(), shape.boxHeight())),
        columns_(drawLineOrder(random, shape.boxHeight(), shape.boxWidth())) {
    const bool transposes = random.below(2) == 1 && shape.boxHeight() == shape.boxWidth();
    for (std::uint8_t& line : transposes ? columns_ : rows_)
      line = static_cast<std::uint8_t>(line * shape.side());
    random.shuffle(std::span(labels_).subspan(1, shape.side()));
  }

  void apply(GridView grid, Digit* __restrict image) const {
    // With a constant side it is unrolled.
    shape_.isClassic() ? applyTo(9, grid.begin(), image) : applyTo(shape_.side(), grid.begin(), image);
  }
  Grid operator()(const Grid& grid) const {
    Grid image;
    apply(grid, image.digits.data());
    return image;
  }

 private:
  using Lines = std::array<std::uint8_t, Shape::kMostSide>;

  static Lines drawLineOrder(Random& random, int strips, int linesEach) {
    Lines order = {0, 1, 2, 3, 4, 5, 6, 7};
    random.shuffle(std::span(order).first(strips));
    Lines lines{};
    for (int strip = 0; strip < strips; ++strip) {
      const std::span some = std::span(lines).subspan(strip * linesEach, linesEach);
      std::iota(some.begin(), some.end(), static_cast<std::uint8_t>(order[strip] * linesEach));
      random.shuffle(some);
    }
    return lines;
  }

  [[gnu::always_inline]] void applyTo(int side, const Digit* grid, Digit* __restrict image) const {
    for (int row = 0; row < side; ++row) {
      for (int column = 0; column < side; ++column) *image++ = labels_[grid[rows_[row] + columns_[column]]];
    }
  }

  Shape shape_;
  /// A cell comes from the sum of the two.
  Lines rows_;
  Lines columns_;
  std::array<Digit, Shape::kMostSide + 1> labels_ = {kBlank, 1,  2,  3,  4,  5,  6,  7, 8,
                                                     9,      10, 11, 12, 13, 14, 15, 16};
};

}  // namespace sudoku
