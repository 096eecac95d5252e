#include "tools/print/book.hpp"

#include <algorithm>

#include "pipeline/support/error.hpp"
#include "tools/print/grid_drawing.hpp"

namespace sudoku {
namespace {

constexpr double kInch = 72;
constexpr double kMillimetre = kInch / 25.4;
constexpr int kSolutionsPerPage = 6;

/// Where the grids of one page go: as large as they can be, and evenly spread.
class PageLayout {
 public:
  PageLayout(Point page, int count, bool hasHeading)
      : page_(page), margin_(0.085 * std::min(page.x, page.y)) {
    top_ = margin_ * (hasHeading ? 1.6 : 1);
    const double gap = margin_ * 0.55;
    for (int columns = 1; columns <= count; ++columns) {
      if (count % columns != 0) continue;
      const int rows = count / columns;
      const double size = std::min((width() - gap * (columns - 1)) / columns,
                                   (height() - gap * (rows - 1)) / rows / (1 + kLabelShare));
      if (size <= size_) continue;
      size_ = size;
      columns_ = columns;
      rows_ = rows;
    }
    gaps_ = {std::min(1.6 * gap, (width() - size_ * columns_) / std::max(columns_ - 1, 1)),
             std::min(2.4 * gap, (height() - slotHeight() * rows_) / std::max(rows_ - 1, 1))};
  }

  double gridSize() const { return size_; }
  double labelSize() const { return std::clamp(size_ * 0.045, std::min(7.0, size_ * 0.06), 15.0); }
  double margin() const { return margin_; }
  double width() const { return page_.x - 2 * margin_; }

  Point cornerOf(int index) const {
    const Point all{size_ * columns_ + gaps_.x * (columns_ - 1),
                    slotHeight() * rows_ + gaps_.y * (rows_ - 1)};
    const int row = index / columns_;
    return {(page_.x - all.x) / 2 + (index % columns_) * (size_ + gaps_.x),
            top_ + (height() - all.y) / 2 + row * (slotHeight() + gaps_.y) + size_ * kLabelShare};
  }

 private:
  /// The room for a label above a grid.
  static constexpr double kLabelShare = 0.075;

  double height() const { return page_.y - top_ - 1.25 * margin_; }
  double slotHeight() const { return size_ * (1 + kLabelShare); }

  Point page_;
  double margin_;
  double top_;
  double size_ = 0;
  int columns_ = 1;
  int rows_ = 1;
  Point gaps_;
};

class Book {
 public:
  explicit Book(const BookStyle& style) : style_(style), pdf_(style.pageSize, style.title) {}

  void addSection(std::span<const Result> puzzles, bool solved) {
    const int perPage = solved ? kSolutionsPerPage : style_.perPage;
    const PageLayout layout(style_.pageSize, perPage, solved || !style_.title.empty());
    int place = 0;
    for (const Result& entry : puzzles) {
      if (place % perPage == 0) addPage(layout, solved);
      const Point corner = layout.cornerOf(place++ % perPage);
      const Artwork artwork(*entry.rules);
      addLabels(layout, corner, fmt::format("{} {}", solved ? "Solution" : "Puzzle", entry.number),
                solved ? "" : describe(entry, artwork));
      drawGrid(pdf_, corner, layout.gridSize(), artwork, style_.notation, entry.puzzle,
               solved ? entry.solution : entry.puzzle);
    }
  }

  std::string finish() { return pdf_.finish(); }

 private:
  static std::string describe(const Result& entry, const Artwork& artwork) {
    const std::string difficulty = entry.count != 1 ? "several solutions"
                                   : entry.puzzle.shape().isClassic()
                                       ? difficultyLabel(entry.puzzle.classic(), *entry.rules)
                                       : "";
    return artwork.caption + (artwork.caption.empty() || difficulty.empty() ? "" : ", ") + difficulty;
  }

  void addPage(const PageLayout& layout, bool solved) {
    pdf_.addPage();
    const Point heading{style_.pageSize.x / 2, layout.margin() * 1.2};
    const double size = layout.margin() * 0.38;
    if (solved) {
      pdf_.text(heading, "Solutions", {size, true, TextStyle::Align::Centre});
    } else {
      pdf_.title(heading, size, layout.width());
    }
    pdf_.text({heading.x, style_.pageSize.y - layout.margin() * 0.7}, fmt::format("Page {}", ++pages_),
              {std::max(6.0, size * 0.45), false, TextStyle::Align::Centre, 0.4});
  }

  void addLabels(const PageLayout& layout, Point corner, const std::string& name, const std::string& remark) {
    const Point left = corner + Point{0, -0.55 * layout.labelSize()};
    const TextStyle nameStyle{layout.labelSize(), true};
    pdf_.text(left, name, nameStyle);
    if (remark.empty()) return;
    TextStyle style{layout.labelSize(), false, TextStyle::Align::Right, 0.35};
    style.size *= std::min(
        1.0, (0.95 * layout.gridSize() - pdf_.widthOf(name, nameStyle)) / pdf_.widthOf(remark, style));
    pdf_.text(left + Point{layout.gridSize(), 0}, remark, style);
  }

  const BookStyle& style_;
  Pdf pdf_;
  int pages_ = 0;
};

}  // namespace

Point parsePageSize(std::string_view text) {
  std::string size = toLower(text);
  for (const auto& [name, meaning] :
       {std::pair{"a4", "210x297mm"}, {"a5", "148x210mm"}, {"letter", "8.5x11in"}}) {
    if (size == name) size = meaning;
  }
  const double unit = size.ends_with("in")   ? kInch
                      : size.ends_with("mm") ? kMillimetre
                      : size.ends_with("cm") ? 10 * kMillimetre
                                             : 0;
  const std::vector<std::string_view> sides = split(std::string_view(size).substr(0, size.size() - 2), 'x');
  const Point page =
      Point{parseNumber<double>(sides.front()).value_or(0), parseNumber<double>(sides.back()).value_or(0)} *
      unit;
  const auto fits = [](double side) { return side >= 3 * kInch && side <= 48 * kInch; };
  if (sides.size() == 2 && fits(page.x) && fits(page.y)) return page;
  throw Error(
      "--page must be a4, a5, letter, or a size such as 6x9in or 148x210mm with sides of 3 to 48 inches, not "
      "{}",
      excerpt(text));
}

std::string makeBook(std::span<const Result> puzzles, const BookStyle& style) {
  Book book(style);
  book.addSection(puzzles, false);
  if (style.withSolutions) book.addSection(puzzles, true);
  return book.finish();
}

}  // namespace sudoku
