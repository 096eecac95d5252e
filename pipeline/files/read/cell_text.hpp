#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "pipeline/support/text.hpp"
#include "sudoku/grid.hpp"

// How people write cells, for every reader of text.
namespace sudoku {

/// A blank other than the digit 0.
constexpr bool isBlankMark(char c) {
  return c == '.' || c == '-' || c == '*' || c == 'x' || c == 'X' || c == '_' || c == '?';
}
constexpr bool isCellCharacter(char c) { return isDigit(c) || isBlankMark(c); }
constexpr Digit digitOf(char cell) { return isDigit(cell) ? static_cast<Digit>(cell - '0') : kBlank; }

/// One cell on its own: a character, nothing at all, or a number such as "3.0".
std::optional<Digit> parseLoneCell(std::string_view text);

/// `text` with the characters that editors and frames bring replaced by their ASCII kin, and invisible ones
/// dropped. The result points into `text` or into `storage`.
std::string_view toPlainText(std::string_view text, std::string& storage);

/// For a trimmed line. The fence of a Markdown code block counts as one.
bool isComment(std::string_view line);

/// Names the character with which `text` starts: "'O'", or "the byte 0x85".
std::string describeCharacter(std::string_view text);

/// What a column's name says of it, in any case and with any punctuation.
enum class ColumnRole { Puzzle, PerhapsPuzzle, Solution, Other };
ColumnRole roleOfColumn(std::string_view name);

}  // namespace sudoku
