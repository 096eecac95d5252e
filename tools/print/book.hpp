#pragma once

#include <span>
#include <string>

#include "pipeline/memory/memory_sink.hpp"
#include "tools/print/page.hpp"

namespace sudoku {

struct BookStyle {
  Page page;
  int perPage = 4;
  bool withInstructions = false;
  bool withSolutions = false;
  /// At the top of every page of puzzles.
  std::string title = {};
  /// What a label says of a puzzle that has been rated.
  bool showsDifficulty = true;
  bool showsRating = false;
  Notation notation = {};
};

struct PrintedBook {
  std::string pdf;
  /// In points.
  double smallestText = 0;
};

/// The instructions, the puzzles, and their solutions. Throws `Error` for a title that cannot be set.
PrintedBook printBook(std::span<const Result> puzzles, const BookStyle& style);

}  // namespace sudoku
