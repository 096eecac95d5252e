#include "tools/print/grid_drawing.hpp"

#include "tools/print/figure_drawing.hpp"

namespace sudoku {
namespace {

/// In cells. It also holds the outer half of the thick line around the grid.
double borderOf(const Artwork& artwork) { return artwork.all<MarginFigure>().empty() ? 0.08 : 1; }

double cellSizeIn(double size, const Artwork& artwork, Shape shape) {
  return size / (shape.side() + 2 * borderOf(artwork));
}

/// In cells. Smaller where they share the cell with a figure.
double digitSizeOf(const Artwork& artwork) {
  const bool isCrowded =
      !artwork.all<CageFigure>().empty() || !artwork.legend.empty() || !artwork.all<BadgeFigure>().empty();
  return isCrowded ? 0.52 : 0.62;
}

void drawGridLines(const Canvas& canvas, Shape shape, const PerCell<int>& region) {
  const int side = shape.side();
  // Large cells would make them heavy.
  const double scale = std::min(1.0, side / 9.0 + 0.2);
  const Pen thin{canvas.printedWidth(0.014 * scale), Colour::grey(0.45)};
  const Pen thick{std::max(0.066 * scale, 2.5 * thin.width)};
  const auto drawEvery = [&](int rows, int columns, Pen pen) {
    for (int row = 0; row <= side; row += rows)
      canvas.line(Point{0, 1.0 * row}, Point{1.0 * side, 1.0 * row}, pen);
    for (int column = 0; column <= side; column += columns)
      canvas.line(Point{1.0 * column, 0}, Point{1.0 * column, 1.0 * side}, pen);
  };
  drawEvery(1, 1, thin);
  if (!shape.isClassic()) return drawEvery(shape.boxHeight(), shape.boxWidth(), thick);
  drawEvery(side, side, thick);
  for (const auto [first, second] : pairsAt<kSideStep>()) {
    if (region[first] != region[second])
      canvas.line(Canvas::cornerOf(second), Canvas::cornerOf(first) + Point{1, 1}, thick);
  }
}

void drawDigits(const Canvas& canvas, const Artwork& artwork, const Notation& notation, GridView puzzle,
                GridView digits) {
  const double size = digitSizeOf(artwork);
  const bool isUnderSums = !artwork.all<CageFigure>().empty();
  const double lower = isUnderSums && artwork.legend.empty() ? 0.07 : 0;
  for (int cell = 0; cell < digits.size(); ++cell) {
    if (digits[cell] == kBlank) continue;
    const auto [row, column] = std::div(cell, digits.shape().side());
    canvas.text({column + 0.5, row + 0.5 + lower}, {notation.characterOf(digits[cell])}, size,
                puzzle[cell] != kBlank && puzzle != digits);
  }
}

void drawGrid(const Frame& frame, const Artwork& artwork, const Notation& notation, GridView puzzle,
              GridView digits) {
  const double cell = cellSizeIn(frame.size, artwork, puzzle.shape());
  const Canvas canvas(frame.pdf, frame.corner + Point{cell, cell} * borderOf(artwork), cell);
  drawUnderGrid(canvas, artwork);
  drawGridLines(canvas, puzzle.shape(), artwork.region);
  if (notation.isClassic()) drawOverGrid(canvas, artwork, digits.classic());
  drawDigits(canvas, artwork, notation, puzzle, digits);
}

/// Without the small print, where that would crowd the digits.
Artwork artworkOfSolution(Artwork artwork, double size, Shape shape) {
  constexpr double kRoomyCell = 22;
  if (cellSizeIn(size, artwork, shape) >= kRoomyCell && artwork.legend.empty()) return artwork;
  std::erase_if(artwork.figures, [](const Figure& figure) {
    const auto* badge = std::get_if<BadgeFigure>(&figure);
    return std::holds_alternative<CageFigure>(figure) || std::holds_alternative<MarginFigure>(figure) ||
           (badge != nullptr && !badge->text.empty());
  });
  for (Figure& figure : artwork.figures) {
    if (auto* line = std::get_if<LineFigure>(&figure)) line->label.clear();
  }
  artwork.tags = {};
  artwork.legend = {};
  return artwork;
}

}  // namespace

void drawPuzzle(const Frame& frame, const Artwork& artwork, const Notation& notation, GridView puzzle) {
  drawGrid(frame, artwork, notation, puzzle, puzzle);
}

void drawSolution(const Frame& frame, const Artwork& artwork, const Notation& notation, GridView puzzle,
                  GridView solution) {
  drawGrid(frame, artworkOfSolution(artwork, frame.size, puzzle.shape()), notation, puzzle, solution);
}

bool hasRoomForSolution(double size, const Artwork& artwork, Shape shape) {
  const Artwork drawn = artworkOfSolution(artwork, size, shape);
  return cellSizeIn(size, drawn, shape) * digitSizeOf(drawn) >= kSmallestText;
}

}  // namespace sudoku
