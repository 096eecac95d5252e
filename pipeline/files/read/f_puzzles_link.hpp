#pragma once

#include "pipeline/files/read/scanned_text.hpp"

// Links to f-puzzles and SudokuPad, which hold a puzzle's JSON in lz-string's base64.
namespace sudoku {

/// For a trimmed text.
inline bool isLink(std::string_view text) {
  return text.starts_with("https://") || text.starts_with("http://");
}

/// The puzzle of such a link in `text`, or of its bare compressed string. None if there is neither.
std::optional<ScannedText> scanLink(std::string_view text);

}  // namespace sudoku
