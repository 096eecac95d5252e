#include "tools/print/paragraph.hpp"

#include <fribidi.h>

#include "pipeline/support/text.hpp"

namespace sudoku {
namespace {

/// A PDF takes its letters from left to right, and those of Arabic in their joined forms.
std::string inVisualOrder(std::string_view text, FriBidiParType& direction) {
  const std::u32string letters = codePointsOf(text);
  const std::vector<FriBidiChar> logical(letters.begin(), letters.end());
  std::vector<FriBidiChar> visual(logical.size());
  if (fribidi_log2vis(logical.data(), static_cast<FriBidiStrIndex>(logical.size()), &direction, visual.data(),
                      nullptr, nullptr, nullptr) == 0)
    throw std::bad_alloc();
  std::string ordered;
  for (const FriBidiChar letter : visual) {
    if (letter != FRIBIDI_CHAR_FILL) appendCodePoint(ordered, letter);
  }
  return ordered;
}

/// As much of the start of `text` as fits: whole words if there are any, and at least one letter.
std::string_view firstLineOf(const Pdf& pdf, std::string_view text, TextStyle style, double width) {
  std::size_t end = firstCodePoint(text).size;
  while (end < text.size()) {
    const std::size_t next = end + firstCodePoint(text.substr(end)).size;
    if (pdf.widthOf(text.substr(0, next), style) > width) break;
    end = next;
  }
  const std::size_t space = end < text.size() ? text.rfind(' ', end) : std::string_view::npos;
  return text.substr(0, std::min(end, space));
}

}  // namespace

Paragraph::Paragraph(const Pdf& pdf, const std::string& text, TextStyle style, double width) : style_(style) {
  FriBidiParType direction = FRIBIDI_PAR_ON;
  for (std::string_view rest = trim(text); !rest.empty();) {
    const std::string_view line = firstLineOf(pdf, rest, style, width);
    lines_.push_back(inVisualOrder(line, direction));
    rest = trim(rest.substr(line.size()));
  }
}

void Paragraph::draw(Pdf& pdf, Point top) const {
  Point baseline = top + Point{0, 0.95 * style_.size};
  for (const std::string& line : lines_) {
    pdf.text(baseline, line, style_);
    baseline.y += kLeading * style_.size;
  }
}

}  // namespace sudoku
