#include "tools/print/figure_drawing.hpp"

#include <cmath>
#include <map>
#include <utility>

namespace sudoku {
namespace {

using Tip = LineFigure::Tip;

constexpr Colour kShade = Colour::grey(0.88);
constexpr double kRingRadius = 0.39;

Point unitOf(Point way) { return way * (1 / std::hypot(way.x, way.y)); }
Point sidewaysOf(Point way) { return {-way.y, way.x}; }

/// Light enough for a digit to stand on.
Pen penOf(const LineFigure& line) {
  constexpr auto kTints = std::to_array<Colour>(
      {Colour::grey(0.8), {0.55, 0.87, 0.55}, {0.86, 0.68, 0.94}, {0.6, 0.8, 0.98}, {1, 0.78, 0.5}});
  if (line.isThick) return {0.26, kTints[static_cast<std::size_t>(line.tint)]};
  return {0.045, Colour::grey(line.start == Tip::ToEdge ? 0.76 : 0.55)};
}

void drawArrowhead(const Canvas& canvas, Point tip, Point way, double length, Pen pen) {
  for (const double side : {-0.75, 0.75})
    canvas.line(tip, tip - (way + sidewaysOf(way) * side) * length, pen);
}

void drawPath(const Canvas& canvas, const LineFigure& line) {
  std::vector<Point> points(line.cells.size());
  std::ranges::transform(line.cells, points.begin(), Canvas::middleOf);
  const Pen pen = penOf(line);
  const auto shapeEnd = [&](Tip tip, Point& end, Point before) {
    if (tip == Tip::ToEdge) end = end + (end - before) * 0.5;
    if (tip == Tip::Bulb) canvas.disc(end, 0.38, pen.colour);
    if (tip != Tip::Arrowhead) return;
    const Point way = unitOf(end - before);
    end = end + way * 0.2;
    drawArrowhead(canvas, end, way, 0.17, pen);
  };
  shapeEnd(line.start, points.front(), points[1]);
  shapeEnd(line.end, points.back(), points.end()[-2]);
  for (std::size_t i = 1; i < points.size(); ++i) canvas.line(points[i - 1], points[i], pen);
}

void drawLines(const Canvas& canvas, std::vector<LineFigure> lines) {
  std::ranges::stable_partition(lines, &LineFigure::isThick);
  for (const LineFigure& line : lines) drawPath(canvas, line);
  for (const LineFigure& line : lines) {
    if (line.start == Tip::Ring) canvas.ring(Canvas::middleOf(line.cells.front()), kRingRadius, penOf(line));
    if (line.end == Tip::Ring) canvas.ring(Canvas::middleOf(line.cells.back()), kRingRadius, penOf(line));
  }
  // A label tells the kinds apart in a book without colour. It stands on the line, just inside its first
  // cell.
  for (const LineFigure& line : lines) {
    if (line.label.empty()) continue;
    const Point start = Canvas::middleOf(line.cells[0]);
    canvas.text(start + (Canvas::middleOf(line.cells[1]) - start) * (line.label.size() == 1 ? 0.35 : 0.3),
                line.label, 0.23, true, 0.2);
  }
}

/// The part of a cage's dashed line that runs through one cell, `inset` from its edges.
void drawOutline(const Canvas& canvas, CellSet cage, Cell cell, double inset) {
  const auto holds = [&](Point step) {
    const int row = cell.row() + static_cast<int>(step.y);
    const int column = cell.column() + static_cast<int>(step.x);
    return isInGrid(row, column) && cage.contains(Cell(row, column));
  };
  for (const Point out : {Point{0, -1}, Point{1, 0}, Point{0, 1}, Point{-1, 0}}) {
    if (holds(out)) continue;
    // At each end the line turns inwards, goes on into the next cell, or reaches round a corner there.
    const auto end = [&](Point along) {
      const double reach = !holds(along) ? 0.5 - inset : holds(along + out) ? 0.5 + inset : 0.5;
      return Canvas::middleOf(cell) + out * (0.5 - inset) + along * reach;
    };
    canvas.line(end(sidewaysOf(out)), end(sidewaysOf(out) * -1), {0.016, Colour::grey(0.1), 0.07});
  }
}

/// Cages that overlap lie further in, and their sums further along.
void drawCages(const Canvas& canvas, const std::vector<CageFigure>& cages, CellSet shaded) {
  PerCell<int> depth{};
  for (const CageFigure& cage : cages) {
    int deepest = 0;
    for (const Cell cell : cage.cells) deepest = std::max(deepest, depth[cell]);
    for (const Cell cell : cage.cells) {
      depth[cell] = deepest + 1;
      drawOutline(canvas, cage.cells, cell, 0.1 + 0.06 * (deepest % 4));
    }
  }
  PerCell<double> used{};
  for (const CageFigure& cage : cages) {
    if (cage.label.empty()) continue;
    const Cell cell = cage.cells.first();
    const Point size{canvas.widthOf(cage.label, 0.24) + 0.04, canvas.printedSize(0.24)};
    const Point corner =
        Canvas::cornerOf(cell) + Point{0.05 + std::exchange(used[cell], used[cell] + size.x + 0.04), 0.05};
    canvas.fill(corner, size, shaded.contains(cell) ? kShade : kWhite);
    canvas.text(corner + size * 0.5, cage.label, 0.24);
  }
}

void drawBadge(const Canvas& canvas, const BadgeFigure& badge, Point centre) {
  using Style = BadgeFigure::Style;
  const Pen pen{0.025, kBlack};
  if (badge.style == Style::Solid) return canvas.disc(centre, 0.135, kBlack);
  if (badge.style == Style::Pointer) {
    const Point way = Canvas::middleOf(badge.cells[1]) - Canvas::middleOf(badge.cells[0]);
    canvas.disc(centre, 0.15, kWhite);
    return drawArrowhead(canvas, centre + way * 0.075, way, 0.15, {0.036, kBlack});
  }
  if (badge.style == Style::Bare) {
    canvas.disc(centre, 0.16, kWhite);
    return canvas.text(centre, badge.text, 0.32, true);
  }
  const double size = canvas.printedSize(0.24);
  canvas.ring(centre, badge.text.empty() ? 0.125 : std::max(0.31, 1.15 * size), pen);
  if (badge.text.size() <= 2) return canvas.text(centre, badge.text, 0.31);
  canvas.text(centre - Point{0, 0.44 * size}, badge.text.substr(0, 2), size);
  canvas.text(centre + Point{0, 0.44 * size}, badge.text.substr(2), size);
}

/// Several at one place stand side by side.
void drawBadges(const Canvas& canvas, const std::vector<BadgeFigure>& badges) {
  std::map<std::pair<Cell, Cell>, std::vector<const BadgeFigure*>> byPlace;
  for (const BadgeFigure& badge : badges)
    byPlace[{std::ranges::min(badge.cells), std::ranges::max(badge.cells)}].push_back(&badge);
  for (const auto& [place, here] : byPlace) {
    const Point first = Canvas::middleOf(place.first);
    const Point across = Canvas::middleOf(place.second) - first;
    double shift = 0.5 - 0.5 * static_cast<double>(here.size());
    for (const BadgeFigure* badge : here)
      drawBadge(canvas, *badge, first + across * 0.5 + sidewaysOf(across) * (0.36 * shift++));
  }
}

void drawMargin(const Canvas& canvas, const MarginFigure& clue, bool isCrowded) {
  const Point step{1.0 * clue.step.across, 1.0 * clue.step.down};
  const Point edge = Canvas::middleOf(clue.cells[0]) - step * 0.5;
  if (clue.step.squaredLength() == kSideStep)
    return canvas.text(edge - step * (isCrowded ? 0.8 : 0.42), clue.text, 0.42);
  const Pen pen{0.025, kBlack};
  canvas.line(edge - step * 0.28, edge - step * 0.08, pen);
  drawArrowhead(canvas, edge - step * 0.08, unitOf(step), 0.09, pen);
  canvas.text(edge - step * 0.48, clue.text, 0.36);
}

/// At the foot of the cell, and what does not fit there at its top.
void drawTag(const Canvas& canvas, Cell cell, const std::string& tag) {
  constexpr double kSize = 0.22;
  const Point toFoot{0, 0.47 - 0.55 * canvas.printedSize(kSize)};
  const std::size_t half =
      canvas.widthOf(tag, kSize) > 0.9 ? tag.find_last_of("0123456789", tag.size() / 2) + 1 : 0;
  canvas.text(Canvas::middleOf(cell) - toFoot, tag.substr(0, half), kSize);
  canvas.text(Canvas::middleOf(cell) + toFoot, tag.substr(half), kSize);
}

}  // namespace

void drawUnderGrid(const Canvas& canvas, const Artwork& artwork) {
  using Outline = ShadeFigure::Outline;
  std::vector<ShadeFigure> shades = artwork.all<ShadeFigure>();
  std::ranges::stable_sort(shades, {}, &ShadeFigure::shape);
  CellSet shaded;
  for (const auto& [cells, shape] : shades) {
    for (const Cell cell : cells) {
      if (shape == Outline::WholeCell) canvas.fill(Canvas::cornerOf(cell), {1, 1}, kShade);
      if (shape == Outline::Disc) canvas.disc(Canvas::middleOf(cell), 0.38, Colour::grey(0.76));
      if (shape == Outline::Square)
        canvas.fill(Canvas::cornerOf(cell) + Point{0.14, 0.14}, {0.72, 0.72}, Colour::grey(0.76));
    }
    if (shape == Outline::WholeCell) shaded |= cells;
  }
  drawLines(canvas, artwork.all<LineFigure>());
  drawCages(canvas, artwork.all<CageFigure>(), shaded);
}

void drawOverGrid(const Canvas& canvas, const Artwork& artwork, const Grid& digits) {
  drawBadges(canvas, artwork.all<BadgeFigure>());
  const std::vector<MarginFigure> clues = artwork.all<MarginFigure>();
  const bool hasArrows = std::ranges::any_of(
      clues, [](const MarginFigure& clue) { return clue.step.squaredLength() == kCornerStep; });
  for (const MarginFigure& clue : clues) drawMargin(canvas, clue, hasArrows);
  for (const auto& [cell, allowed] : artwork.all<NotesFigure>()) {
    for (const Digit digit : digits[cell] == kBlank ? allowed : DigitSet()) {
      const int row = (digit - 1) / 3;
      const int column = (digit - 1) % 3;
      canvas.text(Canvas::middleOf(cell) + Point{column - 1.0, row - 1.0} * 0.29, std::to_string(digit), 0.27,
                  false, 0.15);
    }
  }
  for (const Cell cell : kCells) drawTag(canvas, cell, artwork.tags[cell]);
}

}  // namespace sudoku
