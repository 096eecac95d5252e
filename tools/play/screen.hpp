#pragma once

#include <array>
#include <cstdint>
#include <string_view>

#include "pipeline/support/phrases.hpp"
#include "pipeline/support/text.hpp"

namespace sudoku {

/// What a character is, from which the terminal decides how it looks.
enum class Ink : std::uint8_t {
  Plain,
  Faint,
  Strong,
  Entry,
  Cage,
  Conflict,
  Success,
  Green,
  Purple,
  Blue,
  Orange
};
enum class Paper : std::uint8_t { Plain, Shaded, Hinted, Cursor };

struct Glyph {
  char32_t character = ' ';
  Ink ink = Ink::Plain;
  Paper paper = Paper::Plain;
};

/// One frame, drawn without a terminal.
class Screen {
 public:
  static constexpr int kWidth = 80;
  static constexpr int kHeight = 24;

  Glyph& at(int row, int column) { return glyphs_.at(row).at(column); }
  const Glyph& at(int row, int column) const { return glyphs_.at(row).at(column); }

  /// What does not fit is cut off.
  void write(int row, int column, std::string_view text, Ink ink = Ink::Plain) {
    const std::string safe = printable(text);
    for (text = safe; !text.empty() && column < kWidth; ++column) {
      const CodePoint point = firstCodePoint(text);
      at(row, column).character = point.value;
      at(row, column).ink = ink;
      text.remove_prefix(point.size);
    }
  }

  /// Breaks lines at spaces, and returns the row after the last.
  int writeWrapped(int row, int column, int endRow, std::string_view text, Ink ink = Ink::Plain) {
    for (const std::string_view line : wrapLines(text, kWidth - column)) {
      if (row >= endRow) {
        write(endRow - 1, kWidth - 4, " ...", ink);
        break;
      }
      write(row++, column, line, ink);
    }
    return row;
  }

 private:
  std::array<std::array<Glyph, kWidth>, kHeight> glyphs_{};
};

}  // namespace sudoku
