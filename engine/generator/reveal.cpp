#include "engine/generator/reveal.hpp"

#include <array>

namespace sudoku {

bool reveal(std::span<Digit> puzzle, GridView solution, Range clues, Random random) {
  const int size = solution.size();
  std::array<std::uint8_t, Shape::kMostCells> blanks;
  int open = 0;
  for (int cell = 0; cell < size; ++cell) {
    blanks[open] = static_cast<std::uint8_t>(cell);
    open += puzzle[cell] == kBlank ? 1 : 0;
  }
  if (clues.most < size - open) return false;
  for (const int left = size - random.between(std::max(clues.least, size - open), clues.most); open > left;
       --open) {
    std::uint8_t& cell = blanks[random.below(open)];
    puzzle[cell] = solution[cell];
    cell = blanks[open - 1];
  }
  return true;
}

}  // namespace sudoku
