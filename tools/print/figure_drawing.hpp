#pragma once

#include "tools/artwork/artwork.hpp"
#include "tools/print/canvas.hpp"

namespace sudoku {

/// The shades, lines and cages, over which the grid's lines go.
void drawUnderGrid(const Canvas& canvas, const Artwork& artwork);
/// The rest. Pencil marks are left out where `digits` has one.
void drawOverGrid(const Canvas& canvas, const Artwork& artwork, const Grid& digits);

}  // namespace sudoku
