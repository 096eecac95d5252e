#pragma once

#include <hpdf.h>

#include <cmath>
#include <memory>
#include <set>
#include <string>
#include <string_view>

namespace sudoku {

/// What print-on-demand services ask for, in points.
inline constexpr double kSmallestText = 7;
inline constexpr double kThinnestLine = 0.75;

/// In points, from the top-left corner of the page.
struct Point {
  double x = 0;
  double y = 0;

  Point operator+(Point other) const { return {x + other.x, y + other.y}; }
  Point operator-(Point other) const { return {x - other.x, y - other.y}; }
  Point operator*(double factor) const { return {x * factor, y * factor}; }
};

/// Each part runs from 0 to 1.
struct Colour {
  double red = 0;
  double green = 0;
  double blue = 0;

  /// 0 is black, and 1 white.
  static constexpr Colour grey(double level) { return {level, level, level}; }
};

struct Pen {
  double width = 1;
  Colour colour = {};
  /// 0 for a solid line.
  double dash = 0;
};

struct TextStyle {
  enum class Align { Left, Centre, Right };

  double size = 10;
  bool bold = false;
  Align align = Align::Left;
  double grey = 0;
};

/// A PDF being drawn, page by page. The one place that knows libharu.
class Pdf {
 public:
  /// Throws `Error` if the font is not found, or lacks a character of the title.
  Pdf(Point pageSize, const std::string& title);
  Pdf(const Pdf&) = delete;
  Pdf& operator=(const Pdf&) = delete;

  void addPage();
  void line(Point from, Point to, Pen pen);
  void fill(Point corner, Point size, Colour colour);
  void disc(Point centre, double radius, Colour colour);
  /// `at` lies on the baseline. The text is UTF-8, and is set from left to right.
  void text(Point at, const std::string& text, TextStyle style);
  double widthOf(std::string_view text, TextStyle style) const;
  /// The least size of any text so far.
  double smallestText() const { return smallestText_; }

  /// The bytes of the file.
  std::string finish();

 private:
  HPDF_Font fontOf(TextStyle style) const { return style.bold ? bold_ : regular_; }
  HPDF_REAL fromBottom(double y) const { return static_cast<HPDF_REAL>(pageSize_.y - y); }

  Point pageSize_;
  /// The first of libharu's errors. It reports them through C, where nothing may be thrown.
  HPDF_STATUS error_ = HPDF_OK;
  std::unique_ptr<std::remove_pointer_t<HPDF_Doc>, void (*)(HPDF_Doc)> document_{nullptr, HPDF_Free};
  HPDF_Font regular_ = nullptr;
  HPDF_Font bold_ = nullptr;
  HPDF_Page page_ = nullptr;
  double smallestText_ = HUGE_VAL;
  std::set<char32_t> unicodeBlocks_;
};

}  // namespace sudoku
