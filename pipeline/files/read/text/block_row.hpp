#pragma once

#include <array>
#include <string>
#include <string_view>

#include "pipeline/batch/notation.hpp"
#include "pipeline/batch/status.hpp"

namespace sudoku {

/// How the rows of one file are written.
struct RowStyle {
  /// Without it, a row of dashes could be blanks or part of a frame.
  char blank = '.';
  /// All its cells in one word.
  bool packed = true;
};

/// What one line of a file of blocks is.
struct BlockRow {
  enum class Kind { Empty, Frame, Title, Row, DamagedRow, Failure, WholePuzzle };

  Kind kind = Kind::Empty;
  std::array<Digit, Shape::kMostSide> digits = {};
  RowStyle style = {};
  Status status = Status::Malformed;
  std::string problem = {};
  /// Of a damaged row: it is no date or the like, because it is all single characters.
  bool isSurelyRow = false;
};

BlockRow scanBlockRow(std::string_view line, RowStyle style, const Notation& notation);

}  // namespace sudoku
