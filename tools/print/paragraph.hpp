#pragma once

#include <string>
#include <vector>

#include "tools/print/pdf.hpp"

namespace sudoku {

/// Text in any direction of writing, broken into lines.
class Paragraph {
 public:
  /// `text` must be UTF-8.
  Paragraph(const Pdf& pdf, const std::string& text, TextStyle style, double width);

  double height() const { return kLeading * style_.size * static_cast<double>(lines_.size()); }
  void draw(Pdf& pdf, Point top) const;

 private:
  static constexpr double kLeading = 1.2;

  TextStyle style_;
  /// Each from left to right.
  std::vector<std::string> lines_;
};

}  // namespace sudoku
