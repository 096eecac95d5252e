#pragma once

#include "pipeline/batch/notation.hpp"
#include "tools/artwork/artwork.hpp"
#include "tools/print/pdf.hpp"

namespace sudoku {

/// The square of a page that a grid fills, with the clues around it.
struct Frame {
  Pdf& pdf;
  Point corner;
  double size;
};

void drawPuzzle(const Frame& frame, const Artwork& artwork, const Notation& notation, GridView puzzle);
/// With the givens in bold, and without the small print where that would crowd the digits.
void drawSolution(const Frame& frame, const Artwork& artwork, const Notation& notation, GridView puzzle,
                  GridView solution);

/// Whether a frame of that size leaves the digits as large as printers need.
bool hasRoomForSolution(double size, const Artwork& artwork, Shape shape);

}  // namespace sudoku
