#pragma once

#include <array>
#include <string>
#include <string_view>

#include "pipeline/batch/status.hpp"
#include "sudoku/grid.hpp"

namespace sudoku {

/// How the rows of one file are written.
struct RowStyle {
  /// Without it, a row of dashes could be blanks or part of a frame.
  char blank = '.';
  /// Nine cells in one word.
  bool packed = true;
};

/// What one line of a file of blocks is.
struct BlockRow {
  enum class Kind { Empty, Frame, Title, Row, DamagedRow, Failure, WholePuzzle };

  Kind kind = Kind::Empty;
  std::array<Digit, 9> digits = {};
  RowStyle style = {};
  Status status = Status::Malformed;
  std::string problem = {};
  /// Of a damaged row: it is no date or the like, because it is all single characters.
  bool isSurelyRow = false;
};

BlockRow scanBlockRow(std::string_view line, RowStyle style);

}  // namespace sudoku
