#pragma once

#include "pipeline/batch/notation.hpp"
#include "tools/artwork.hpp"
#include "tools/print/pdf.hpp"

namespace sudoku {

/// Draws `digits` in a square of side `size`, with the givens of `puzzle` in bold where there are other
/// digits too.
void drawGrid(Pdf& pdf, Point corner, double size, const Artwork& artwork, const Notation& notation,
              GridView puzzle, GridView digits);

}  // namespace sudoku
