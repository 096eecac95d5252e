#include "tests/support/reference.hpp"

#include <array>
#include <bit>
#include <numeric>
#include <stdexcept>

namespace sudoku::test {
namespace {

class Backtracker {
 public:
  Backtracker(std::uint64_t limit, Grid* firstSolution) : limit_(limit), firstSolution_(firstSolution) {}

  std::uint64_t count(const Grid& puzzle) {
    for (int cell = 0; cell < 81; ++cell) {
      const int digit = puzzle.digits[cell];
      if (digit == 0) continue;
      if ((allowed(cell) >> digit & 1) == 0) return 0;
      toggle(cell, digit);
    }
    search();
    return count_;
  }

 private:
  unsigned allowed(int cell) const {
    return 0x3feU & ~(rows_[cell / 9] | columns_[cell % 9] | boxes_[cell / 27 * 3 + cell % 9 / 3]);
  }

  void toggle(int cell, int digit) {
    grid_.digits[cell] ^= static_cast<Digit>(digit);
    rows_[cell / 9] ^= 1U << digit;
    columns_[cell % 9] ^= 1U << digit;
    boxes_[cell / 27 * 3 + cell % 9 / 3] ^= 1U << digit;
  }

  void search() {
    int best = -1;
    int fewest = 10;
    for (int cell = 0; cell < 81 && fewest > 1; ++cell) {
      if (grid_.digits[cell] != 0 || std::popcount(allowed(cell)) >= fewest) continue;
      best = cell;
      fewest = std::popcount(allowed(cell));
    }
    if (best < 0 && count_++ == 0 && firstSolution_ != nullptr) *firstSolution_ = grid_;
    for (int digit = 1; best >= 0 && digit <= 9 && count_ < limit_; ++digit) {
      if ((allowed(best) >> digit & 1) == 0) continue;
      toggle(best, digit);
      search();
      toggle(best, digit);
    }
  }

  std::uint64_t limit_;
  Grid* firstSolution_;
  std::uint64_t count_ = 0;
  Grid grid_;
  std::array<unsigned, 9> rows_{};
  std::array<unsigned, 9> columns_{};
  std::array<unsigned, 9> boxes_{};
};

std::vector<std::array<int, 9>> allLineOrders() {
  std::vector<std::array<int, 9>> orders;
  std::array lines = {0, 1, 2, 3, 4, 5, 6, 7, 8};
  do {
    bool keepsThirds = true;
    for (int i = 0; i < 9; ++i) keepsThirds &= lines[i] / 3 == lines[i / 3 * 3] / 3;
    if (keepsThirds) orders.push_back(lines);
  } while (std::next_permutation(lines.begin(), lines.end()));
  return orders;
}

}  // namespace

std::uint64_t referenceCount(const Grid& puzzle, std::uint64_t limit, Grid* firstSolution) {
  return Backtracker(limit, firstSolution).count(puzzle);
}

bool isSolutionOf(const Grid& solution, const Grid& puzzle) {
  for (int cell = 0; cell < 81; ++cell) {
    const int digit = solution.digits[cell];
    if (digit < 1 || digit > 9 || (puzzle.digits[cell] != 0 && puzzle.digits[cell] != digit)) return false;
  }
  return referenceCount(solution, 1) == 1;
}

Grid gridOf(std::string_view text) {
  const std::optional<Grid> grid = Grid::parse(text);
  if (!grid) throw std::invalid_argument("not a grid: " + std::string(text));
  return *grid;
}

Grid keepOnly(const Grid& grid, CellSet cells) {
  Grid puzzle;
  for (const Cell cell : cells) puzzle[cell] = grid[cell];
  return puzzle;
}

Grid randomSolution(Random& random) {
  Grid start;
  for (int box = 0; box < 3; ++box) {
    std::array<Digit, 9> digits{};
    std::iota(digits.begin(), digits.end(), Digit{1});
    random.shuffle(digits);
    for (int i = 0; i < 9; ++i) start[Cell(3 * box + i / 3, 3 * box + i % 3)] = digits[i];
  }
  Grid solution;
  referenceCount(start, 1, &solution);
  return solution;
}

std::vector<Grid> mixedPuzzles(std::uint64_t seed, int count) {
  Random random(seed);
  std::vector<Grid> puzzles;
  for (int i = 0; i < count; ++i) {
    Grid puzzle = randomSolution(random);
    for (const int clues = i % 10 == 0 ? random.between(45, 81) : random.between(24, 45);
         puzzle.clueCount() > clues;) {
      puzzle.digits[random.below(81)] = kBlank;
    }
    if (i % 3 == 0) puzzle.digits[random.below(81)] = static_cast<Digit>(random.between(1, 9));
    puzzles.push_back(puzzle);
  }
  return puzzles;
}

Grid leastByExhaustion(const Grid& grid) {
  static const std::vector<std::array<int, 9>> kOrders = allLineOrders();
  Grid least;
  least.digits.fill(10);
  for (const bool transposed : {false, true}) {
    for (const auto& rows : kOrders) {
      for (const auto& columns : kOrders) {
        std::array<Digit, 10> labels{};
        Digit used = 0;
        bool isLess = false;
        for (int i = 0; i < 81; ++i) {
          const Digit digit =
              grid.digits[transposed ? columns[i % 9] * 9 + rows[i / 9] : rows[i / 9] * 9 + columns[i % 9]];
          if (digit != kBlank && labels[digit] == 0) labels[digit] = ++used;
          if (!isLess && labels[digit] > least.digits[i]) break;
          isLess |= labels[digit] < least.digits[i];
          least.digits[i] = labels[digit];
        }
      }
    }
  }
  return least;
}

}  // namespace sudoku::test
