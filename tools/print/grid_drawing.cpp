#include "tools/print/grid_drawing.hpp"

#include <fmt/ranges.h>

#include "pipeline/support/text.hpp"
#include "tools/print/figure_drawing.hpp"

namespace sudoku {
namespace {

void drawGridLines(const Canvas& canvas, Shape shape, const PerCell<int>& region) {
  const int side = shape.side();
  // Large cells would make them heavy.
  const double scale = std::min(1.0, side / 9.0 + 0.2);
  const Pen thin{0.014 * scale, Colour::grey(0.45)};
  const Pen thick{0.066 * scale};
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
  // Smaller where they share the cell with a figure, and lower under a cage's sum.
  const bool hasCages = !artwork.all<CageFigure>().empty();
  const bool isCrowded = hasCages || !artwork.legend.empty() || !artwork.all<BadgeFigure>().empty();
  const double lower = hasCages && artwork.legend.empty() ? 0.06 : 0;
  for (int cell = 0; cell < digits.size(); ++cell) {
    if (digits[cell] == kBlank) continue;
    const auto [row, column] = std::div(cell, digits.shape().side());
    canvas.text({column + 0.5, row + 0.5 + lower}, {notation.characterOf(digits[cell])},
                isCrowded ? 0.52 : 0.62, puzzle[cell] != kBlank && puzzle != digits);
  }
}

/// In lines under the grid, as small as it takes.
void drawLegend(const Canvas& canvas, const std::vector<std::string>& legend, double top) {
  const std::size_t lines = legend.size() > 4 ? 2 : 1;
  const std::size_t perLine = (legend.size() + lines - 1) / lines;
  for (std::span rest(legend); !rest.empty();) {
    const std::span some = rest.first(std::min(perLine, rest.size()));
    const std::string text = fmt::format("{}", fmt::join(some, "   "));
    canvas.text({4.5, top + 0.35}, text, std::min(0.3, 9 / canvas.widthOf(text, 1)));
    rest = rest.subspan(some.size());
    top += 0.34;
  }
}

}  // namespace

void drawGrid(Pdf& pdf, Point corner, double size, const Artwork& artwork, const Notation& notation,
              GridView puzzle, GridView digits) {
  // In cells. The grid shrinks to make room.
  const double margin = artwork.all<MarginFigure>().empty() ? 0 : 1;
  const double below = artwork.legend.empty() ? 0 : 0.9;
  const double cell = size / (puzzle.shape().side() + 2 * margin + below);
  const Canvas canvas(pdf, corner + Point{margin + below / 2, margin} * cell, cell);
  drawUnderGrid(canvas, artwork);
  drawGridLines(canvas, puzzle.shape(), artwork.region);
  if (notation.isClassic()) drawOverGrid(canvas, artwork, digits.classic());
  drawDigits(canvas, artwork, notation, puzzle, digits);
  drawLegend(canvas, artwork.legend, 9 + margin);
}

}  // namespace sudoku
