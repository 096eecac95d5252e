#pragma once

#include "tools/artwork/artwork.hpp"
#include "tools/play/game.hpp"
#include "tools/play/screen.hpp"

namespace sudoku {

inline constexpr int kBoardWidth = 55;
inline constexpr int kBoardHeight = 19;

struct Highlights {
  /// Whatever rule they break.
  CellSet conflicts;
  CellSet hinted;
  bool hasColour = true;
};

/// Draws the grid with its top-left corner at `top`, in the first column. Each cell is five characters wide.
void drawBoard(Screen& screen, int top, const Game& game, const Artwork& artwork,
               const Highlights& highlights);

}  // namespace sudoku
