#pragma once

#include <array>
#include <span>

#include "engine/core/random.hpp"
#include "engine/core/tables.hpp"

namespace sudoku {

/// One of the ways to turn a classic puzzle into an equivalent one: it may be transposed, its bands, stacks,
/// and the lines within them reordered, and its digits renamed.
class Transformation {
 public:
  /// The numbers that a random one takes from its stream.
  static constexpr std::uint64_t kDraws = 2 * 8 + 1 + 8;

  /// The one that changes nothing.
  Transformation() : sources_{kCells} {}

  /// Each of the 3,359,232 x 9! is equally likely.
  explicit Transformation(Random& random) {
    const std::array<int, 9> rows = drawLineOrder(random);
    const std::array<int, 9> columns = drawLineOrder(random);
    const bool transposes = random.below(2) == 1;
    for (const Cell cell : kCells) {
      sources_[cell] = transposes ? Cell(columns[cell.column()], rows[cell.row()])
                                  : Cell(rows[cell.row()], columns[cell.column()]);
    }
    random.shuffle(std::span(labels_).subspan(1));
  }

  Grid operator()(const Grid& grid) const {
    Grid image;
    for (const Cell cell : kCells) image[cell] = labels_[grid[sources_[cell]]];
    return image;
  }

 private:
  static std::array<int, 9> drawLineOrder(Random& random) {
    std::array thirds = {0, 3, 6};
    random.shuffle(thirds);
    std::array<int, 9> lines{};
    for (std::size_t i = 0; i < 9; ++i) lines[i] = thirds[i / 3] + static_cast<int>(i % 3);
    for (const std::size_t first : {0, 3, 6}) random.shuffle(std::span(lines).subspan(first, 3));
    return lines;
  }

  PerCell<Cell> sources_{};
  std::array<Digit, 10> labels_ = {kBlank, 1, 2, 3, 4, 5, 6, 7, 8, 9};
};

}  // namespace sudoku
