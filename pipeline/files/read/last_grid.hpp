#pragma once

#include "pipeline/files/read/scanned_text.hpp"

namespace sudoku {

/// The last grid in prose or Markdown: all its cells on one line or wrapped over several, or a row on each
/// line, with or without labels and frames. It reads from the end, so what stands before that grid costs
/// nothing.
std::optional<ScannedText> findLastGrid(std::string_view text, const Notation& notation);

}  // namespace sudoku
