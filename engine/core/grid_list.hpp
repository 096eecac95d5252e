#pragma once

#include <algorithm>
#include <cstring>
#include <span>
#include <vector>

#include "sudoku/shape.hpp"

// Grids of any shape, for code that does not care which.
namespace sudoku {

inline constexpr std::string_view kStandardSymbols = "123456789ABCDEFG";

/// All ways for the boxes of such a grid to lie, the usual one first. There may be none.
std::vector<Shape> shapesWithSide(int side);

/// Such as "r1c12".
std::string nameOfCell(Shape shape, int cell);

/// The cell at `place` in the row (`kind` 0), the column (1) or the box (2) with the number `house`.
constexpr int cellInHouse(Shape shape, int kind, int house, int place) {
  const int height = shape.boxHeight();
  const int width = shape.boxWidth();
  const int row = kind == 0 ? house : kind == 1 ? place : house / height * height + place / width;
  const int column = kind == 0 ? place : kind == 1 ? house : house % height * width + place % width;
  return row * shape.side() + column;
}

/// Someone else's grid, or none.
class GridView {
 public:
  GridView() = default;
  GridView(Shape shape, const Digit* digits) : digits_(digits), shape_(shape) {}
  GridView(const Grid& grid) : digits_(grid.digits.data()) {}
  GridView(const ShapedGrid& grid) : GridView(grid.shape, grid.digits.data()) {}

  explicit operator bool() const { return digits_ != nullptr; }
  Shape shape() const { return shape_; }
  int size() const { return shape_.cellCount(); }
  const Digit* begin() const { return digits_; }
  const Digit* end() const { return digits_ + size(); }
  Digit operator[](int cell) const { return digits_[cell]; }

  /// Only for 9x9.
  const Grid& classic() const { return *reinterpret_cast<const Grid*>(digits_); }

  int clueCount() const {
    return shape_.isClassic() ? classic().clueCount()
                              : size() - static_cast<int>(std::count(begin(), end(), kBlank));
  }
  bool isComplete() const { return clueCount() == size(); }

  Digit highest() const {
    const auto highestOf = [this](int cells) {
      Digit most = 0;
      for (const Digit digit : std::span(digits_, cells)) most = std::max(most, digit);
      return most;
    };
    // With a constant size it is unrolled.
    return shape_.isClassic() ? highestOf(kCellCount) : highestOf(size());
  }

  void copyTo(Digit* to) const {
    // With a constant size it needs no call.
    shape_.isClassic() ? std::memcpy(to, digits_, kCellCount) : std::memcpy(to, digits_, size());
  }
  ShapedGrid copy() const {
    ShapedGrid grid{shape_};
    copyTo(grid.digits.data());
    return grid;
  }

  friend bool operator==(GridView one, GridView other) { return std::ranges::equal(one, other); }

 private:
  const Digit* digits_ = nullptr;
  Shape shape_;
};

/// Grids of one shape, with nothing between them.
class GridList {
 public:
  explicit GridList(Shape shape = {}, std::size_t size = 0) : shape_(shape) { resize(size); }

  Shape shape() const { return shape_; }
  std::size_t size() const { return size_; }
  bool empty() const { return size_ == 0; }

  /// The memory never shrinks, so new grids may hold rubbish.
  void resize(std::size_t size) {
    size_ = size;
    if (digits_.size() < size * cells()) digits_.resize(size * cells());
  }
  void reset(Shape shape, std::size_t size = 0) {
    shape_ = shape;
    resize(size);
  }
  void add(GridView grid) {
    if (digits_.size() < (size_ + 1) * cells()) digits_.resize((size_ + 1 + size_ / 2) * cells());
    set(size_++, grid);
  }
  /// Becomes a copy of some of `other`.
  void assign(const GridList& other, std::size_t first, std::size_t count) {
    reset(other.shape_, count);
    std::ranges::copy(other.digits(first, count), digits_.begin());
  }

  GridView operator[](std::size_t index) const { return {shape_, digits_.data() + index * cells()}; }
  Digit* at(std::size_t index) { return digits_.data() + index * cells(); }
  void set(std::size_t index, GridView grid) { grid.copyTo(at(index)); }

  std::span<Digit> digits() { return {digits_.data(), size_ * cells()}; }
  std::span<const Digit> digits(std::size_t first, std::size_t count) const {
    return {digits_.data() + first * cells(), count * cells()};
  }
  /// Only for 9x9.
  std::span<Grid> classic() { return {reinterpret_cast<Grid*>(digits_.data()), size_}; }
  std::span<const Grid> classic() const { return {reinterpret_cast<const Grid*>(digits_.data()), size_}; }

 private:
  std::size_t cells() const { return shape_.cellCount(); }

  std::vector<Digit> digits_;
  std::size_t size_ = 0;
  Shape shape_;
};

}  // namespace sudoku
