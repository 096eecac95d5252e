#pragma once

#include <span>
#include <string>

#include "pipeline/memory/memory_sink.hpp"
#include "tools/print/pdf.hpp"

namespace sudoku {

struct BookStyle {
  Point pageSize;
  int perPage = 4;
  bool withSolutions = false;
  /// At the top of every page.
  std::string title = {};
  Notation notation = {};
};

/// "a4", "letter", or a size such as "6x9in" or "148x210mm". Throws `Error` for anything else.
Point parsePageSize(std::string_view text);

/// The bytes of a PDF: the puzzles, and then their solutions, six to a page.
std::string makeBook(std::span<const Result> puzzles, const BookStyle& style);

}  // namespace sudoku
