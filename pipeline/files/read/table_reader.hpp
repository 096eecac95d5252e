#pragma once

#include <optional>
#include <string>
#include <vector>

#include "pipeline/files/read/record_reader.hpp"
#include "pipeline/files/read/table_row.hpp"

namespace sudoku {

/// Where a table keeps what.
struct TableShape {
  /// The columns of one grid: one, or 81 with a cell each.
  struct GridColumns {
    std::size_t first = 0;
    std::size_t count = 1;

    bool contains(std::size_t column) const { return column >= first && column < first + count; }
  };

  char delimiter = ',';
  /// For every column; made up if there is no header.
  std::vector<std::string> names = {};
  /// As it stands in the file, or empty.
  std::string header = {};
  GridColumns puzzle = {};
  std::optional<GridColumns> solution = {};
  /// Some of the first records take several lines.
  bool hasLongRecords = false;
};

/// Comma, semicolon, tab or bar between the fields.
class TableReader final : public RecordReader {
 public:
  TableReader(Layout layout, TableShape shape, ReadOptions options);

  std::size_t cut(std::string_view bytes, bool atEnd, std::vector<Place>& found) override;
  std::size_t parse(Records& records, std::vector<Place>& found) const override;
  bool endsRecord(std::string_view bytes) override;
  Seeking seeking() const override { return shape_.hasLongRecords ? Seeking::Impossible : Seeking::Possible; }

 private:
  bool takePuzzleAndSolution(Records& records, LineCursor& cursor) const;
  void addRecord(Records& records, const TableRow& row, Place place) const;
  void addColumns(Records& records, const TableRow& row) const;
  bool isFiller(const TableRow& row, std::string_view text) const;

  TableShape shape_;
  ReadOptions options_;
};

}  // namespace sudoku
