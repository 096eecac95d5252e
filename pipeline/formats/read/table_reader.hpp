#pragma once

#include <optional>
#include <string>
#include <vector>

#include "pipeline/formats/read/record_reader.hpp"
#include "pipeline/formats/read/table_row.hpp"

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
  void parse(Batch& batch, std::span<const Place> found) const override;
  Seeking seeking() const override {
    return shape_.hasLongRecords ? Seeking::Impossible : Seeking::ForShards;
  }

 private:
  bool takePuzzleAndSolution(Batch& batch, LineCursor& cursor) const;
  void addRecord(Batch& batch, const TableRow& row, Place place) const;
  void addColumns(Batch& batch, const TableRow& row) const;
  bool isFiller(const TableRow& row, std::string_view text) const;

  TableShape shape_;
  ReadOptions options_;
};

}  // namespace sudoku
