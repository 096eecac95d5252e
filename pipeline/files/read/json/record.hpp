#pragma once

#include "pipeline/files/read/json/grid.hpp"
#include "pipeline/files/read/record_reader.hpp"

namespace sudoku {

/// Where the first records keep their grids. That helps with a record in which one of the two is missing.
struct JsonKeys {
  std::string puzzle;
  std::string solution;
};

/// What one JSON value is, taken as a record.
struct JsonRecord {
  enum class Form {
    /// It has no puzzle of its own.
    None,
    /// A grid, or an object with a member for one, even if that is empty.
    Plain,
    /// An object around one such object.
    Wrapped,
    /// Other members hold grids that may as well be records.
    Crowded,
  };

  Form form = Form::None;
  const Json* value = nullptr;
  ScannedText puzzle = {};
  /// The members that hold the two, if it has members.
  const Json* puzzleMember = nullptr;
  const Json* solutionMember = nullptr;
  /// Holds `value` if that was made by joining the members of single cells.
  std::shared_ptr<const void> owner = {};
};

/// Reads single records. Threads may share it.
class JsonInspector {
 public:
  JsonInspector(ReadOptions options, JsonKeys keys) : options_(std::move(options)), keys_(std::move(keys)) {}

  const ReadOptions& options() const { return options_; }
  const Notation& notation() const { return options_.notation; }

  JsonRecord inspect(const Json& value) const;
  /// `key` is where it stands in its document.
  void add(Records& records, Place place, const JsonRecord& record, std::string_view key = {}) const;
  /// Fills in what it shows of the columns.
  void describe(const JsonRecord& record, Layout& layout) const;

 private:
  JsonRecord inspectObject(const Json& object) const;
  void lookForWrapped(JsonRecord& record) const;
  void recallKeys(JsonRecord& record) const;
  void warnOfColumns(Records& records, const JsonRecord& record) const;

  ReadOptions options_;
  JsonKeys keys_;
};

}  // namespace sudoku
