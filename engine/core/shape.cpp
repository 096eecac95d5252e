#include "sudoku/shape.hpp"

#include <stdexcept>

#include "engine/core/grid_list.hpp"

namespace sudoku {
namespace {

std::string product(int one, int other) { return std::to_string(one) + 'x' + std::to_string(other); }
std::string fullName(Shape shape) {
  return product(shape.side(), shape.side()) + ':' + product(shape.boxHeight(), shape.boxWidth());
}

}  // namespace

Shape::Shape(int boxHeight, int boxWidth)
    : boxHeight_(static_cast<std::uint8_t>(boxHeight)), boxWidth_(static_cast<std::uint8_t>(boxWidth)) {
  if (boxHeight < 2 || boxWidth < 2 || boxHeight > kMostSide / boxWidth)
    throw std::invalid_argument("a box must be at least 2 by 2, and have at most 16 cells");
  cellCount_ = static_cast<std::uint16_t>(side() * side());
}

std::vector<Shape> shapesWithSide(int side) {
  std::vector<Shape> shapes;
  for (int less = 4; less >= 2 && side <= Shape::kMostSide; --less) {
    if (side % less != 0 || less * less > side) continue;
    shapes.emplace_back(less, side / less);
    if (less * less < side) shapes.emplace_back(side / less, less);
  }
  return shapes;
}

std::optional<Shape> Shape::parse(std::string_view text) {
  for (int side = 4; side <= kMostSide; ++side) {
    for (const Shape shape : shapesWithSide(side)) {
      if (text == product(side, side) || (text.size() > 5 && text == fullName(shape))) return shape;
    }
  }
  return std::nullopt;
}

std::string Shape::name() const {
  return *this == shapesWithSide(side()).front() ? product(side(), side()) : fullName(*this);
}

std::string nameOfCell(Shape shape, int cell) {
  return 'r' + std::to_string(cell / shape.side() + 1) + 'c' + std::to_string(cell % shape.side() + 1);
}

std::optional<ShapedGrid> ShapedGrid::parse(Shape shape, std::string_view text) {
  if (std::ssize(text) != shape.cellCount()) return std::nullopt;
  ShapedGrid grid{shape};
  for (std::size_t cell = 0; cell < text.size(); ++cell) {
    if (text[cell] == '.' || text[cell] == '0') continue;
    const std::size_t symbol = kStandardSymbols.substr(0, shape.side()).find(text[cell]);
    if (symbol == std::string_view::npos) return std::nullopt;
    grid.digits[cell] = static_cast<Digit>(symbol + 1);
  }
  return grid;
}

std::string ShapedGrid::toString() const {
  std::string text;
  for (const Digit digit : GridView(*this)) text += digit == kBlank ? '.' : kStandardSymbols.at(digit - 1);
  return text;
}

int ShapedGrid::clueCount() const { return GridView(*this).clueCount(); }

}  // namespace sudoku
