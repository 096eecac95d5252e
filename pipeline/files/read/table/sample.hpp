#pragma once

#include "pipeline/files/read/head.hpp"

namespace sudoku {

struct SampleRow {
  std::string_view text;
  std::vector<std::string> fields = {};
  bool hasCellColumns = false;
  bool holdsGrid = false;

  std::string_view at(std::size_t column) const {
    return column < fields.size() ? fields[column] : std::string_view();
  }
};

/// The head of a table, split into fields.
struct TableSample {
  char delimiter;
  std::optional<SampleRow> header = {};
  std::vector<SampleRow> rows = {};
  std::optional<std::uint64_t> promisedRecords = {};
  /// What was passed over, though it might have been a record.
  std::vector<std::string> notes = {};

  std::size_t width() const { return header ? header->fields.size() : rows.front().fields.size(); }
};

/// With the delimiter that explains the head best. None if it shows no table.
std::optional<TableSample> sampleTable(const Head& head, const ReadOptions& options);

}  // namespace sudoku
