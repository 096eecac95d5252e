#include "tools/print/grid_drawing.hpp"

#include "pipeline/support/text.hpp"
#include "tools/print/figure_drawing.hpp"

namespace sudoku {
namespace {

void drawGridLines(const Canvas& canvas, const PerCell<int>& region) {
  const Pen thin{0.014, Colour::grey(0.45)};
  const Pen thick{0.066};
  for (const bool isEdge : {false, true}) {
    for (int line = 0; line <= 9; ++line) {
      const double offset = line;
      if ((line % 9 == 0) != isEdge) continue;
      canvas.line({offset, 0}, {offset, 9}, isEdge ? thick : thin);
      canvas.line({0, offset}, {9, offset}, isEdge ? thick : thin);
    }
  }
  for (const auto [first, second] : pairsAt<kSideStep>()) {
    if (region[first] != region[second])
      canvas.line(Canvas::cornerOf(second), Canvas::cornerOf(first) + Point{1, 1}, thick);
  }
}

void drawDigits(const Canvas& canvas, const Artwork& artwork, const Grid& puzzle, const Grid& digits) {
  // Smaller where they share the cell with a figure, and lower under a cage's sum.
  const bool hasCages = !artwork.all<CageFigure>().empty();
  const bool isCrowded = hasCages || !artwork.legend.empty() || !artwork.all<BadgeFigure>().empty();
  for (const Cell cell : kCells) {
    if (digits[cell] == kBlank) continue;
    canvas.text(Canvas::middleOf(cell) + Point{0, hasCages && artwork.legend.empty() ? 0.06 : 0},
                std::to_string(digits[cell]), isCrowded ? 0.52 : 0.62,
                puzzle[cell] != kBlank && puzzle != digits);
  }
}

/// In lines under the grid, as small as it takes.
void drawLegend(const Canvas& canvas, const std::vector<std::string>& legend, double top) {
  const std::size_t lines = legend.size() > 4 ? 2 : 1;
  const std::size_t perLine = (legend.size() + lines - 1) / lines;
  for (std::span rest(legend); !rest.empty(); top += 0.34) {
    const std::span some = rest.first(std::min(perLine, rest.size()));
    const std::string text = fmt::format("{}", fmt::join(some, "   "));
    canvas.text({4.5, top + 0.35}, text, std::min(0.3, 9 / canvas.widthOf(text, 1)));
    rest = rest.subspan(some.size());
  }
}

}  // namespace

void drawGrid(Pdf& pdf, Point corner, double size, const Artwork& artwork, const Grid& puzzle,
              const Grid& digits) {
  // In cells. The grid shrinks to make room.
  const double margin = artwork.all<MarginFigure>().empty() ? 0 : 1;
  const double below = artwork.legend.empty() ? 0 : 0.9;
  const double cell = size / (9 + 2 * margin + below);
  const Canvas canvas(pdf, corner + Point{margin + below / 2, margin} * cell, cell);
  drawUnderGrid(canvas, artwork);
  drawGridLines(canvas, artwork.region);
  drawOverGrid(canvas, artwork, digits);
  drawDigits(canvas, artwork, puzzle, digits);
  drawLegend(canvas, artwork.legend, 9 + margin);
}

}  // namespace sudoku
