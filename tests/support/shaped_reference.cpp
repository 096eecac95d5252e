#include "tests/support/shaped_reference.hpp"

#include <algorithm>
#include <bit>
#include <numeric>

namespace sudoku::test {
namespace {

/// The digits in each row, column and box.
struct Houses {
  explicit Houses(const ShapedGrid& start) : grid{start.shape}, side(start.shape.side()) {
    for (int cell = 0; cell < side * side; ++cell) {
      if (start.digits[cell] == kBlank) continue;
      isValid = isValid && start.digits[cell] <= side && (usedAt(cell) >> start.digits[cell] & 1) == 0;
      toggle(cell, start.digits[cell]);
    }
  }

  int boxOf(int cell) const {
    return cell / side / grid.shape.boxHeight() * grid.shape.boxHeight() +
           cell % side / grid.shape.boxWidth();
  }
  unsigned usedAt(int cell) const { return rows[cell / side] | columns[cell % side] | boxes[boxOf(cell)]; }
  void toggle(int cell, int digit) {
    grid.digits[cell] ^= static_cast<Digit>(digit);
    for (unsigned* house : {&rows[cell / side], &columns[cell % side], &boxes[boxOf(cell)]})
      *house ^= 1U << digit;
  }

  std::uint64_t count(std::uint64_t limit) {
    int best = -1;
    int mostUsed = -1;
    for (int cell = 0; cell < side * side && mostUsed < side - 1; ++cell) {
      if (grid.digits[cell] == kBlank && std::popcount(usedAt(cell)) > mostUsed)
        mostUsed = std::popcount(usedAt(best = cell));
    }
    std::uint64_t found = best < 0 ? 1 : 0;
    for (int digit = 1; best >= 0 && digit <= side && found < limit; ++digit) {
      if ((usedAt(best) >> digit & 1) != 0) continue;
      toggle(best, digit);
      found += count(limit - found);
      toggle(best, digit);
    }
    return found;
  }

  ShapedGrid grid;
  int side;
  bool isValid = true;
  std::array<unsigned, 16> rows{};
  std::array<unsigned, 16> columns{};
  std::array<unsigned, 16> boxes{};
};

}  // namespace

std::vector<Shape> otherShapes() {
  std::vector<Shape> shapes;
  for (int height = 2; height <= 8; ++height) {
    for (int width = 2; height * width <= 16; ++width) shapes.emplace_back(height, width);
  }
  std::erase(shapes, Shape());
  return shapes;
}

std::uint64_t referenceCount(const ShapedGrid& puzzle, std::uint64_t limit) {
  Houses houses(puzzle);
  return houses.isValid ? houses.count(limit) : 0;
}

bool solvesShaped(const ShapedGrid& solution, const ShapedGrid& puzzle) {
  return solution.shape == puzzle.shape && solution.isComplete() && Houses(solution).isValid &&
         std::ranges::equal(puzzle.digits, solution.digits,
                            [](Digit given, Digit digit) { return given == kBlank || given == digit; });
}

std::vector<ShapedGrid> mixedPuzzles(Shape shape, std::uint64_t seed, int count) {
  Random random(seed);
  const int side = shape.side();
  std::vector<ShapedGrid> puzzles(count, {shape});
  for (ShapedGrid& puzzle : puzzles) {
    std::vector<Digit> labels(side);
    std::iota(labels.begin(), labels.end(), Digit{1});
    random.shuffle(labels);
    // The larger the grid, the more givens a plain search needs.
    const int percent = random.between(15 + 5 * side / 2, 85);
    for (int cell = 0; cell < side * side; ++cell) {
      const int row = cell / side;
      const int shift = row % shape.boxHeight() * shape.boxWidth() + row / shape.boxHeight();
      if (random.below(100) < percent) puzzle.digits[cell] = labels[(shift + cell) % side];
    }
    // A wrong given, mostly one that repeats nothing.
    for (int tries = random.below(3) == 0 ? 20 : 0; tries > 0; --tries) {
      ShapedGrid changed = puzzle;
      changed.digits[random.below(side * side)] = static_cast<Digit>(random.between(1, side));
      if (tries == 1 || Houses(changed).isValid) puzzle = changed;
    }
  }
  return puzzles;
}

}  // namespace sudoku::test
