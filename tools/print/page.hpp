#pragma once

#include <string_view>

#include "tools/print/pdf.hpp"

namespace sudoku {

/// "a4", "letter", or a size such as "6x9in" or "148x210mm". Throws `Error` for anything else.
Point parsePageSize(std::string_view text);
/// "0.5in" or "15mm", in points. Throws `Error`, naming `option`, for anything else.
double parseLength(std::string_view option, std::string_view text);

/// The paper, and the part of it that is printed on.
class Page {
 public:
  /// Throws `Error` if too little is left.
  Page(Point size, double margin, double gutter);
  static double defaultMargin(Point size);

  Point size() const { return size_; }
  Point printed() const { return size_ - Point{2 * margin_ + gutter_, 2 * margin_}; }
  /// Of the printed part. Odd pages lie on the right, and so are bound at their left.
  Point cornerOn(int number) const { return {margin_ + (number % 2 == 1 ? gutter_ : 0), margin_}; }

 private:
  Point size_;
  double margin_;
  double gutter_;
};

/// Where some grids go in an area, each under its label: as large as they can be, and evenly spread.
class Slots {
 public:
  Slots(Point area, int count);

  int count() const { return columns_ * rows_; }
  double gridSize() const { return size_; }
  double labelSize() const;
  /// Of a grid, from that of the area.
  Point cornerOf(int index) const;

 private:
  double slotHeight() const;

  Point area_;
  double size_ = 0;
  int columns_ = 1;
  int rows_ = 1;
  Point gaps_;
};

}  // namespace sudoku
