#pragma once

#include "pipeline/files/read/row_plan.hpp"
#include "pipeline/files/read/table/row.hpp"

namespace sudoku {

/// Where a table keeps what.
struct TableColumns {
  char delimiter = ',';
  /// The number of fields in a row.
  std::size_t width = 0;
  /// As it stands in the file, or empty.
  std::string header = {};
  /// The fields of each column: one, or one for each cell.
  std::vector<CellColumns> fields = {};
  ColumnPlan plan = {};
};

/// For a trimmed line: a ruler as in Markdown, or nothing at all.
inline bool isTableRuler(std::string_view line) {
  return line.empty() || (consistsOf(line, "-|:+ ") && !consistsOf(line, "| "));
}

std::unique_ptr<RecordReader> makeTableReader(Layout layout, TableColumns columns, ReadOptions options);

}  // namespace sudoku
