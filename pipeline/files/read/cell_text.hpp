#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "pipeline/batch/notation.hpp"
#include "pipeline/support/text.hpp"

// How people write cells, for every reader of text.
namespace sudoku {

/// No grid takes more, however it is spelled. Longer texts are not split into words, which takes memory.
inline constexpr std::size_t kLongestGridText = std::size_t{32} << 10;

/// For a 9x9 grid.
constexpr bool isCellCharacter(char c) { return isDigit(c) || isBlankMark(c); }

/// A word this long that is nearly all cells is no id or hash, but a puzzle.
inline std::size_t suspiciousCells(const Notation& notation) {
  return std::max<std::size_t>(notation.cellCount() * 5 / 9, 12);
}
inline std::size_t countCells(std::string_view text, const Notation& notation) {
  return std::ranges::count_if(text, [&](char c) { return notation.isCell(c); });
}
inline bool isAllCells(std::string_view text, const Notation& notation) {
  return std::ranges::all_of(text, [&](char c) { return notation.isCell(c); });
}
inline bool hasSymbol(std::string_view text, const Notation& notation) {
  return std::ranges::any_of(text, [&](char c) { return notation.isSymbol(c); });
}

/// Whether it has neither digits nor dots, so that its dashes or stars are rather a line than blanks.
inline bool isRuler(std::string_view cells, const Notation& notation) {
  return cells.find_first_of("0123456789.") == std::string_view::npos && !hasSymbol(cells, notation);
}

/// A to I for 1 to 9, which is not supported.
bool hasLettersForDigits(std::string_view text);

/// "; --shape 4x4 reads that size", if grids of another size have so many cells. Otherwise empty.
std::string suggestShape(std::size_t cells, const Notation& notation);

/// One cell on its own: a character, a number such as "3.0", or a blank as tools write it: nothing at all,
/// -1, NA, NaN or null.
std::optional<Digit> parseLoneCell(std::string_view text, const Notation& notation);
/// Where -1 is the blank, 0 may be meant as a digit, so a grid that has both is refused.
inline bool isMinusOne(std::string_view cell) { return trim(cell).starts_with("-1"); }
inline constexpr std::string_view kTwoBlanksProblem =
    "both -1 and 0 occur, so the digits may run from 0 to 8; write 1 to 9";

/// `text` with the characters that editors and frames bring replaced by the nearest in ASCII, and invisible
/// ones dropped. The result points into `text` or into `storage`.
std::string_view toPlainText(std::string_view text, std::string& storage);

/// For a trimmed line. The fence of a Markdown code block counts as one.
bool isComment(std::string_view line);

/// Names the character with which `text` starts: "'O'", or "the byte 0x85".
std::string describeCharacter(std::string_view text);

}  // namespace sudoku
