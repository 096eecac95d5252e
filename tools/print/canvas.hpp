#pragma once

#include <algorithm>

#include "sudoku/cell.hpp"
#include "tools/print/pdf.hpp"

namespace sudoku {

inline constexpr Colour kBlack = Colour::grey(0);
inline constexpr Colour kWhite = Colour::grey(1);

/// The part of a page that holds one grid. Every place and length is counted in cells, from its top-left
/// corner.
class Canvas {
 public:
  Canvas(Pdf& pdf, Point corner, double cellSize) : pdf_(pdf), corner_(corner), cell_(cellSize) {}

  static Point cornerOf(Cell cell) { return {1.0 * cell.column(), 1.0 * cell.row()}; }
  static Point middleOf(Cell cell) { return cornerOf(cell) + Point{0.5, 0.5}; }

  void line(Point from, Point to, Pen pen) const {
    pdf_.line(at(from), at(to), {printedWidth(pen.width) * cell_, pen.colour, pen.dash * cell_});
  }
  void fill(Point corner, Point size, Colour colour) const { pdf_.fill(at(corner), size * cell_, colour); }
  void disc(Point centre, double radius, Colour colour) const {
    pdf_.disc(at(centre), radius * cell_, colour);
  }
  void ring(Point centre, double radius, Pen pen) const {
    disc(centre, radius + printedWidth(pen.width) / 2, pen.colour);
    disc(centre, radius - printedWidth(pen.width) / 2, kWhite);
  }
  /// A line is as thick as printers need, unless it would then blot out a tiny grid.
  double printedWidth(double width) const { return std::max(width, std::min(kThinnestLine / cell_, 0.08)); }

  /// Text is as large as printers need, as far as a cell has room for that.
  double printedSize(double size) const {
    return std::max(size, std::min(kSmallestText / cell_, kLargestSmallPrint));
  }
  /// Centred both ways, as far as digits and capitals go.
  void text(Point centre, const std::string& text, double size, bool bold = false, double grey = 0) const {
    size = printedSize(size);
    pdf_.text(at(centre + Point{0, 0.365 * size}), text,
              {size * cell_, bold, TextStyle::Align::Centre, grey});
  }
  double widthOf(const std::string& text, double size) const {
    return pdf_.widthOf(text, {printedSize(size)});
  }

 private:
  static constexpr double kLargestSmallPrint = 0.42;

  Point at(Point place) const { return corner_ + place * cell_; }

  Pdf& pdf_;
  Point corner_;
  double cell_;
};

}  // namespace sudoku
