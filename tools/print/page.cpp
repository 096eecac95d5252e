#include "tools/print/page.hpp"

#include <algorithm>

#include "pipeline/support/error.hpp"
#include "pipeline/support/text.hpp"

namespace sudoku {
namespace {

constexpr double kInch = 72;
constexpr double kMillimetre = kInch / 25.4;
/// The room for a label above a grid, as a share of the grid.
constexpr double kLabelShare = 0.075;

/// Takes the unit from the end of `text`, and returns its length; 0 if there is none.
double takeUnit(std::string& text) {
  for (const auto& [name, length] :
       {std::pair{"in", kInch}, {"mm", kMillimetre}, {"cm", 10 * kMillimetre}, {"pt", 1.0}}) {
    if (!text.ends_with(name)) continue;
    text.resize(text.size() - 2);
    return length;
  }
  return 0;
}

}  // namespace

Point parsePageSize(std::string_view text) {
  std::string size = toLower(text);
  for (const auto& [name, meaning] :
       {std::pair{"a4", "210x297mm"}, {"a5", "148x210mm"}, {"letter", "8.5x11in"}}) {
    if (size == name) size = meaning;
  }
  const double unit = takeUnit(size);
  const std::vector<std::string_view> sides = split(size, 'x');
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

double parseLength(std::string_view option, std::string_view text) {
  std::string number = toLower(text);
  const double unit = takeUnit(number);
  const double amount = parseNumber<double>(trim(number)).value_or(-1);
  if (amount == 0 || (amount > 0 && unit > 0)) return amount * unit;
  throw Error("{} must be a length such as 0.5in or 15mm, not {}", option, excerpt(text));
}

Page::Page(Point size, double margin, double gutter) : size_(size), margin_(margin), gutter_(gutter) {
  if (std::min(printed().x, printed().y) < 2 * kInch)
    throw Error("--margin and --gutter leave less than 2 inches of the page to print on");
}

double Page::defaultMargin(Point size) { return 0.085 * std::min(size.x, size.y); }

Slots::Slots(Point area, int count) : area_(area) {
  const double gap = 0.055 * std::min(area.x, area.y);
  for (int columns = 1; columns <= count; ++columns) {
    if (count % columns != 0) continue;
    const int rows = count / columns;
    const double size = std::min((area.x - gap * (columns - 1)) / columns,
                                 (area.y - gap * (rows - 1)) / rows / (1 + kLabelShare));
    if (size <= size_) continue;
    size_ = size;
    columns_ = columns;
    rows_ = rows;
  }
  gaps_ = {std::min(1.6 * gap, (area.x - size_ * columns_) / std::max(columns_ - 1, 1)),
           std::min(2.4 * gap, (area.y - slotHeight() * rows_) / std::max(rows_ - 1, 1))};
}

double Slots::labelSize() const {
  return std::clamp(size_ * 0.04, std::min(kSmallestText, size_ * 0.06), 14.0);
}

Point Slots::cornerOf(int index) const {
  const Point step = gaps_ + Point{size_, slotHeight()};
  const Point all = Point{step.x * columns_, step.y * rows_} - gaps_;
  const auto [row, column] = std::div(index, columns_);
  return (area_ - all) * 0.5 + Point{step.x * column, step.y * row + size_ * kLabelShare};
}

double Slots::slotHeight() const { return size_ * (1 + kLabelShare); }

}  // namespace sudoku
