#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "pipeline/batch/field.hpp"
#include "pipeline/batch/format.hpp"
#include "pipeline/support/text.hpp"

namespace sudoku {

/// What to write for each record.
struct WritePlan {
  Format format = Format::Line;
  std::vector<Field> fields = {};
  /// Also any columns that a record has and `fields` does not name, where the format can.
  bool keepsOtherColumns = false;
  /// If set, each record is written as it was read, under this header.
  std::optional<std::string> passThroughHeader = {};
  Shape shape = {};
};

class RecordWriter {
 public:
  explicit RecordWriter(WritePlan plan) : plan_(std::move(plan)) {}
  virtual ~RecordWriter() = default;

  /// What goes before `records` records. If it depends on their number, its size does not.
  virtual std::string header(std::uint64_t /*records*/) const { return {}; }
  /// What goes between two records, and so between two batches.
  virtual std::string_view separator() const { return {}; }
  /// Appends the records that are not dropped, up to one that it refuses. Threads call it at once.
  void write(Batch& batch, Buffer& out) const { writeRange(batch, 0, batch.size(), out); }
  virtual void writeRange(Batch& batch, std::size_t from, std::size_t to, Buffer& out) const = 0;

 protected:
  const WritePlan& plan() const { return plan_; }
  const std::vector<Field>& fields() const { return plan_.fields; }

 private:
  WritePlan plan_;
};

std::unique_ptr<RecordWriter> makeWriter(const WritePlan& plan);

// One for each format.
std::unique_ptr<RecordWriter> makeLineWriter(const WritePlan& plan);
std::unique_ptr<RecordWriter> makeBlockWriter(const WritePlan& plan);
std::unique_ptr<RecordWriter> makeTableWriter(const WritePlan& plan);
std::unique_ptr<RecordWriter> makeJsonLinesWriter(const WritePlan& plan);
std::unique_ptr<RecordWriter> makeNpyWriter(const WritePlan& plan);
std::unique_ptr<RecordWriter> makeFPuzzlesWriter(const WritePlan& plan);

/// A value as text without quotes. Carried text has its control characters escaped, and cannot be a formula.
void appendPlain(Buffer& out, const Value& value, const Notation& notation);

/// Whether a spreadsheet would run `text`.
bool looksLikeFormula(std::string_view text);

}  // namespace sudoku
