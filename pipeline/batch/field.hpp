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
    /// Our own text, which needs no quotes or escapes.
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

inline Value toValue(std::uint64_t integer) { return {.kind = Value::Kind::Integer, .integer = integer}; }
inline Value toValue(GridView grid) { return {Value::Kind::Grid, {}, grid}; }
inline Value toValue(std::string_view text) { return {Value::Kind::Word, text}; }
inline Value missingValue(const Batch& batch, std::size_t index) {
  return {Value::Kind::Failed, nameOf(batch.outcomes[index].status)};
}

struct Field;

/// All that the run and the writers know of a field.
struct FieldKind {
  enum class Type : std::uint8_t { Text, Integer, Grid };

  std::string_view name;
  Type type;
  Value (*value)(const Field&, const Batch&, std::size_t index);
  /// Works out what `value` will read. It comes first, since it may fail records or hand them back.
  void (*compute)(Batch&) = nullptr;
  Needs needs = {};
};

extern const FieldKind kPuzzleField;
extern const FieldKind kSolutionField;
extern const FieldKind kStatusField;
/// The input's puzzle, where the result is another.
extern const FieldKind kOriginalField;
/// A column of the input.
extern const FieldKind kInputField;

/// The fields that can be named with any command.
std::span<const FieldKind> computedFields();
/// Null if it is none of those.
const FieldKind* findField(std::string_view name);
/// "puzzle, solution, ..."
std::string listComputedFields();

/// One thing to write for each record.
struct Field {
  const FieldKind* kind;
  /// Its name in the output.
  std::string name = std::string(kind->name);
  /// Its column in the input, if any. A status field shows that column, unless the record fails in this run.
  std::string column = {};
  /// Where the first record has that column.
  std::size_t position = 0;

  bool is(const FieldKind& other) const { return kind->value == other.value; }
};

inline constexpr auto kToValue = [](const auto& value) { return toValue(value); };

/// The field that shows a fact; see `Batch::get`. A record has no value if it holds no puzzle, if the value
/// is an empty text, or if it has failed and the field needs uniqueness.
template <auto kFact, auto kShow = kToValue>
constexpr FieldKind fieldOf(std::string_view name, FieldKind::Type type, Needs needs = {}) {
  const auto show = [](const Field& field, const Batch& batch, std::size_t index) {
    if (field.kind->needs.uniqueness ? batch.hasFailed(index) : !batch.hasPuzzle(index))
      return missingValue(batch, index);
    const Value value = kShow((*batch.find<kFact>())[index]);
    return field.kind->type == FieldKind::Type::Text && value.text.empty() ? missingValue(batch, index)
                                                                           : value;
  };
  return {name, type, show, [](Batch& batch) { batch.get<kFact>(); }, needs};
}

inline bool hasField(std::span<const Field> fields, const FieldKind& kind) {
  return std::ranges::any_of(fields, [&](const Field& field) { return field.is(kind); });
}

inline Value valueOf(const Field& field, const Batch& batch, std::size_t index) {
  // The two that are written by the million need no call.
  if (field.is(kSolutionField) && batch.outcomes[index].hasSolution) return toValue(batch.solutions[index]);
  if (field.is(kPuzzleField) && batch.hasPuzzle(index)) {
    const PencilMarks* marks = batch.hasRules() ? pencilMarksOf(batch.rulesOf(index)) : nullptr;
    return {marks != nullptr ? Value::Kind::Marked : Value::Kind::Grid, {}, batch.puzzle(index), 0, marks};
  }
  return field.kind->value(field, batch, index);
}

}  // namespace sudoku
