#pragma once

#include "tools/artwork/artwork.hpp"
#include "tools/play/screen.hpp"

// Figures in characters.
namespace sudoku {

/// The columns from one cell to the next, which is two rows down.
inline constexpr int kCellStep = 6;

/// A place on the screen, such as the board's top-left corner.
struct BoardPlace {
  int row;
  int column;

  BoardPlace middleOf(Cell cell) const {
    return {row + 2 * cell.row() + 1, column + kCellStep * cell.column() + 3};
  }
};

/// A cell without a digit.
struct CellLook {
  std::array<Glyph, 5> glyphs;
  bool isShaded = false;
  DigitSet notes;
};

PerCell<CellLook> lookOfCells(const Artwork& artwork);

/// What lies between cells, and in the frame.
void drawOnGridLines(Screen& screen, BoardPlace corner, const Artwork& artwork);

}  // namespace sudoku
