#pragma once

#include "pipeline/files/json_value.hpp"
#include "pipeline/files/read/grid_scanner.hpp"
#include "pipeline/files/read/record_reader.hpp"

namespace sudoku {

/// What one JSON value is, taken as a record.
struct JsonRecord {
  ScannedText puzzle;
  /// The members that hold the two, if it has members.
  const JsonValue* puzzleMember = nullptr;
  const JsonValue* solutionMember = nullptr;

  bool isRecord() const { return puzzle.kind != ScannedText::Kind::Nothing; }
};

/// Understands a grid as a string, 81 cells, or nine rows; an object with such a member; and a row that
/// holds a puzzle and its solution.
JsonRecord inspectJsonRecord(const JsonValue& value, const ReadOptions& options);

void addJsonRecord(Records& records, Place place, const JsonValue& value, const ReadOptions& options);

/// Fills in what the first record shows of the columns.
void describeJsonColumns(const JsonValue& value, const ReadOptions& options, Layout& layout);

}  // namespace sudoku
