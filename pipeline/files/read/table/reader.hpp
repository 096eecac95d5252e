#pragma once

#include <optional>
#include <string>
#include <vector>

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
  /// Some of the first records take several lines.
  bool hasLongRecords = false;
};

/// For a trimmed line: a ruler as in Markdown, or nothing at all.
inline bool isTableRuler(std::string_view line) {
  return line.empty() || (consistsOf(line, "-|:+ ") && !consistsOf(line, "| "));
}

/// Comma, semicolon, tab or bar between the fields.
class TableReader final : public RecordReader {
 public:
  TableReader(Layout layout, TableColumns columns, ReadOptions options);

  std::size_t cut(std::string_view bytes, bool atEnd) const override;
  std::size_t parse(Records& records) const override;
  bool endsRecord(std::string_view bytes) const override;
  Seeking seeking() const override {
    return columns_.hasLongRecords ? Seeking::Impossible : Seeking::Possible;
  }

 private:
  bool takePuzzleAndSolution(Records& records, LineCursor& cursor) const;
  void addRecord(Records& records, const TableRow& row, Place place) const;
  // These two return whether they have added a record.
  bool addPlainPuzzle(Records& records, const TableRow& row, Place place) const;
  bool addAnyPuzzle(Records& records, const TableRow& row, Place place) const;
  void addColumns(Records& records, const TableRow& row) const;
  void remarkOnUnseen(Records& records, const TableRow& row) const;
  bool holdsRows(std::string_view text) const;
  bool isFiller(std::string_view text) const;

  TableColumns columns_;
  ReadOptions options_;
};

}  // namespace sudoku
