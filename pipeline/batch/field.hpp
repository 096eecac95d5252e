#pragma once

#include <algorithm>
#include <span>
#include <string>
#include <string_view>

#include "pipeline/batch/batch.hpp"

namespace sudoku {

/// A field's value for one record.
struct Value {
  enum class Kind {
    Grid,
    /// A puzzle with pencil marks.
    Marked,
    Integer,
    /// Our own text, which needs no guard.
    Word,
    /// JSON of our own, such as a decimal number.
    Json,
    /// From the input.
    CarriedText,
    CarriedJson,
    /// There is none because of the status in `text`.
    Failed,
    /// The record has no such column.
    Absent,
  };

  Kind kind;
  std::string_view text = {};
  GridView grid = {};
  std::uint64_t integer = 0;
  const PencilMarks* pencilMarks = nullptr;
};

struct Field;

/// All that the run and the writers know of a field.
struct FieldKind {
  std::string_view name;
  Value (*value)(const Field&, const Batch&, std::size_t index);
  /// Works out what `value` will read, unless the job has.
  void (*compute)(Batch&) = nullptr;
  Needs needs = {};
  bool isGrid = false;
  /// Its name means an input's column if there is one.
  bool yieldsToColumn = false;
};

extern const FieldKind kPuzzleField;
extern const FieldKind kSolutionField;
extern const FieldKind kStatusField;
extern const FieldKind kCountField;
extern const FieldKind kRatingField;
extern const FieldKind kCorrectField;
/// The command's own result, in words or as JSON.
extern const FieldKind kReportField;
extern const FieldKind kJsonReportField;
/// A column of the input.
extern const FieldKind kInputField;

/// Those that can be named with any command.
std::span<const FieldKind* const> computedFields();
/// "puzzle, solution, ..."
std::string listComputedFields();

/// One thing to write for each record.
struct Field {
  const FieldKind* kind;
  /// In the output.
  std::string name = std::string(kind->name);
  /// In the input. A status that has one passes it on, unless the record fails now.
  std::string column = {};
  /// Where the first record has that column.
  std::size_t position = 0;

  bool is(const FieldKind& other) const { return kind == &other; }
};

inline bool hasField(std::span<const Field> fields, const FieldKind& kind) {
  return std::ranges::find(fields, &kind, &Field::kind) != fields.end();
}

inline Value valueOf(const Field& field, const Batch& batch, std::size_t index) {
  // The two that are written by the million need no call.
  if (field.is(kSolutionField) && batch.outcomes[index].hasSolution)
    return {Value::Kind::Grid, {}, batch.facts.solutions[index]};
  if (field.is(kPuzzleField) && batch.hasPuzzle(index)) {
    const PencilMarks* marks = batch.hasRules() ? pencilMarksOf(batch.rulesOf(index)) : nullptr;
    return {marks != nullptr ? Value::Kind::Marked : Value::Kind::Grid, {}, batch.puzzle(index), 0, marks};
  }
  return field.kind->value(field, batch, index);
}

}  // namespace sudoku
