#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "sudoku/grid.hpp"

namespace sudoku {

/// The size of a grid, and the way its boxes lie. By default 9x9.
class Shape {
 public:
  static constexpr int kMostSide = 16;
  static constexpr int kMostCells = kMostSide * kMostSide;

  constexpr Shape() = default;
  /// Throws `std::invalid_argument` unless a box is at least 2 by 2, and has at most 16 cells.
  Shape(int boxHeight, int boxWidth);

  /// Reads "6x6", whose boxes are as square as can be and wider than high, or "6x6:3x2", with their height
  /// and width.
  static std::optional<Shape> parse(std::string_view text);
  /// The shorter of the two forms that means it.
  std::string name() const;

  constexpr int boxHeight() const { return boxHeight_; }
  constexpr int boxWidth() const { return boxWidth_; }
  constexpr int side() const { return boxHeight_ * boxWidth_; }
  constexpr int cellCount() const { return cellCount_; }
  constexpr bool isClassic() const { return cellCount_ == kCellCount; }

  bool operator==(const Shape&) const = default;

 private:
  std::uint8_t boxHeight_ = 3;
  std::uint8_t boxWidth_ = 3;
  std::uint16_t cellCount_ = kCellCount;
};

/// A puzzle or a complete grid of any shape. Its digits run from 1 to the shape's side.
struct ShapedGrid {
  Shape shape = {};
  /// In reading order. Those after the last cell are blank.
  std::array<Digit, Shape::kMostCells> digits = {};

  /// Reads one character for each cell: `1` to `9`, then `A` to `G`, and `.` or `0` for a blank.
  static std::optional<ShapedGrid> parse(Shape shape, std::string_view text);
  /// With `.` for a blank.
  std::string toString() const;

  int clueCount() const;
  bool isComplete() const { return clueCount() == shape.cellCount(); }

  bool operator==(const ShapedGrid&) const = default;
};

}  // namespace sudoku
