#include "tools/print/grid_drawing.hpp"

#include <algorithm>
#include <utility>

namespace sudoku {
namespace {

class GridDrawing {
 public:
  GridDrawing(Pdf& pdf, Point corner, double size, const Artwork& artwork)
      : pdf_(pdf), corner_(corner), cell_(size / 9), artwork_(artwork) {}

  void drawBackground() {
    for (const Cell cell : artwork_.shaded) pdf_.fill(at(cell, {0, 0}), {cell_, cell_}, 0.88);
    const Pen diagonal{cell_ * 0.045, 0.76};
    if (!artwork_.fallingLine.empty()) pdf_.line(at({0, 0}), at({9, 9}), diagonal);
    if (!artwork_.risingLine.empty()) pdf_.line(at({0, 9}), at({9, 0}), diagonal);
  }

  void drawLines() {
    const Pen thin{std::max(0.3, cell_ * 0.014), 0.45};
    const Pen thick{std::max(0.9, cell_ * 0.066)};
    for (const bool isEdge : {false, true}) {
      for (int line = 0; line <= 9; ++line) {
        const double offset = line;
        if ((line % 9 == 0) != isEdge) continue;
        pdf_.line(at({offset, 0}), at({offset, 9}), isEdge ? thick : thin);
        pdf_.line(at({0, offset}), at({9, offset}), isEdge ? thick : thin);
      }
    }
    for (const Cell cell : kCells) {
      const auto differs = [&](int step) {
        return artwork_.region[cell] != artwork_.region[Cell(cell.index() + step)];
      };
      if (cell.column() < 8 && differs(1)) pdf_.line(at(cell, {1, 0}), at(cell, {1, 1}), thick);
      if (cell.row() < 8 && differs(9)) pdf_.line(at(cell, {0, 1}), at(cell, {1, 1}), thick);
    }
  }

  /// Cages that overlap lie further in, and their sums further along.
  void drawCages() {
    PerCell<int> depth{};
    for (const Cage& cage : artwork_.cages) {
      int deepest = 0;
      for (const Cell cell : cage.cells) deepest = std::max(deepest, depth[cell]);
      for (const Cell cell : cage.cells) {
        depth[cell] = deepest + 1;
        drawOutline(cage.cells, cell, 0.1 + 0.06 * (deepest % 4));
      }
    }
    PerCell<double> used{};
    for (const Cage& cage : artwork_.cages) {
      if (!cage.sum) continue;
      const Cell cell = cage.cells.first();
      const std::string sum = std::to_string(*cage.sum);
      const TextStyle style{cell_ * 0.26};
      const double width = pdf_.widthOf(sum, style) / cell_ + 0.05;
      const double left = 0.05 + std::exchange(used[cell], used[cell] + width + 0.04);
      pdf_.fill(at(cell, {left, 0.05}), Point{width, 0.27} * cell_,
                artwork_.shaded.contains(cell) ? 0.88 : 1);
      pdf_.text(at(cell, {left + 0.02, 0.275}), sum, style);
    }
  }

  void drawDigits(const Grid& puzzle, const Grid& digits) {
    // Smaller and lower where they share the cell with a cage's line and sum.
    const double size = artwork_.cages.empty() ? 0.62 : 0.5;
    const double baseline = (artwork_.cages.empty() ? 0.5 : 0.56) + size * 0.35;
    for (const Cell cell : kCells) {
      if (digits[cell] == kBlank) continue;
      pdf_.text(at(cell, {0.5, baseline}), std::to_string(digits[cell]),
                {cell_ * size, puzzle[cell] != kBlank && puzzle != digits, TextStyle::Align::Centre});
    }
  }

 private:
  /// From a position counted in cells.
  Point at(Point position) const { return corner_ + position * cell_; }
  Point at(Cell cell, Point within) const {
    return at(Point{1.0 * cell.column(), 1.0 * cell.row()} + within);
  }

  /// The part of a cage's dashed line that runs through one cell, `inset` from its edges.
  void drawOutline(CellSet cage, Cell cell, double inset) {
    const auto holds = [&](Point step) {
      const int row = cell.row() + static_cast<int>(step.y);
      const int column = cell.column() + static_cast<int>(step.x);
      return row >= 0 && row < 9 && column >= 0 && column < 9 && cage.contains(Cell(row, column));
    };
    for (const Point out : {Point{0, -1}, Point{1, 0}, Point{0, 1}, Point{-1, 0}}) {
      if (holds(out)) continue;
      // At each end the line turns inwards, goes on into the next cell, or reaches round a corner there.
      const auto end = [&](Point along) {
        const double reach = !holds(along) ? 0.5 - inset : holds(along + out) ? 0.5 + inset : 0.5;
        return at(cell, Point{0.5, 0.5} + out * (0.5 - inset) + along * reach);
      };
      pdf_.line(end({out.y, out.x}), end({-out.y, -out.x}),
                {std::max(0.35, cell_ * 0.016), 0.1, cell_ * 0.07});
    }
  }

  Pdf& pdf_;
  Point corner_;
  double cell_;
  const Artwork& artwork_;
};

}  // namespace

void drawGrid(Pdf& pdf, Point corner, double size, const Artwork& artwork, const Grid& puzzle,
              const Grid& digits) {
  GridDrawing drawing(pdf, corner, size, artwork);
  drawing.drawBackground();
  drawing.drawCages();
  drawing.drawLines();
  drawing.drawDigits(puzzle, digits);
}

}  // namespace sudoku
