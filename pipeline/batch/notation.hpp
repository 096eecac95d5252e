#pragma once

#include <array>
#include <string>
#include <string_view>

#include "engine/core/grid_list.hpp"
#include "engine/core/grid_text.hpp"

namespace sudoku {

/// The blanks other than the digit 0.
inline constexpr std::string_view kBlankMarks = ".-*xX_?";
constexpr bool isBlankMark(char c) {
  return std::ranges::any_of(kBlankMarks, [c](char mark) { return mark == c; });
}

/// The shape of some grids, and the characters that stand for their digits.
class Notation {
 public:
  /// `symbols` has one for each digit, or is empty for the usual ones. A letter is read in either case, and
  /// `0` is a blank unless it is a symbol.
  explicit Notation(Shape shape, std::string_view symbols = {});
  Notation() : Notation(classic()) {}
  static const Notation& classic();

  Shape shape() const { return shape_; }
  bool isClassic() const { return shape_.isClassic(); }
  std::size_t side() const { return shape_.side(); }
  std::size_t cellCount() const { return shape_.cellCount(); }
  std::string_view symbols() const { return {&characters_[1], side()}; }
  /// "16x16", or "16x16 in the symbols ..." if they are not the usual ones.
  std::string describe() const;

  /// For reading answers: a text may be a whole reply, and a number that is no digit is a wrong cell.
  Notation forAnswers() const {
    Notation other = *this;
    other.isOfAnswers_ = true;
    return other;
  }
  bool isOfAnswers() const { return isOfAnswers_; }

  bool isCell(char c) const { return meaningOf(c) != kForeign; }
  bool isSymbol(char c) const { return digitOf(c) != kBlank; }
  Digit digitOf(char c) const { return meaningOf(c) & kDigitBits; }
  char characterOf(Digit digit) const { return characters_[digit]; }

  /// Reads a symbol, `.` or `0` for each cell. If it returns false, `digits` hold rubbish.
  bool decode(const char* text, Digit* digits) const {
    return isClassic() ? decodeGrid(text, *reinterpret_cast<Grid*>(digits)) : decodeOther(text, digits);
  }
  void encode(GridView grid, char* text) const {
    isClassic() ? encodeGrid(grid.classic(), text) : encodeOther(grid, text);
  }
  std::string textOf(GridView grid) const;
  bool isGrid(std::string_view text) const;

  bool operator==(const Notation&) const = default;

 private:
  static constexpr Digit kDigitBits = 0x1f;
  static constexpr Digit kRareBlank = 0x40;
  static constexpr Digit kForeign = 0x80;

  Digit meaningOf(char c) const { return meanings_[static_cast<unsigned char>(c)]; }
  bool decodeOther(const char* text, Digit* digits) const;
  void encodeOther(GridView grid, char* text) const;

  Shape shape_;
  bool isOfAnswers_ = false;
  /// If the symbols are two runs of consecutive characters, as all common ones are: the length of the first.
  /// Otherwise 0.
  std::uint8_t firstRun_ = 0;
  std::array<char, Shape::kMostSide + 1> characters_{};
  std::array<Digit, 256> meanings_{};
};

}  // namespace sudoku
