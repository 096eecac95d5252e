#include "sudoku/grid.hpp"

#include "engine/core/grid_text.hpp"

namespace sudoku {

std::optional<Grid> Grid::parse(std::string_view text) {
  Grid grid;
  if (text.size() != kCellCount || !decodeGrid(text.data(), grid)) return std::nullopt;
  return grid;
}

std::string Grid::toString() const {
  std::string text(kCellCount, '.');
  encodeGrid(*this, text.data());
  return text;
}

int Grid::clueCount() const {
  std::uint8_t clues = 0;
  for (const Digit digit : digits) clues = static_cast<std::uint8_t>(clues + (digit != kBlank ? 1 : 0));
  return clues;
}

}  // namespace sudoku
