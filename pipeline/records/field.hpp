#pragma once

#include <algorithm>
#include <array>
#include <span>
#include <string>
#include <string_view>

#include "pipeline/records/batch.hpp"

namespace sudoku {

/// One thing to write for each record.
struct Field {
  /// The first ones are those that `kComputedFields` names.
  enum class Kind {
    Puzzle,
    Solution,
    Status,
    Count,
    Clues,
    Rating,
    Difficulty,
    Technique,
    Canonical,
    /// The command's own result, in words or as JSON.
    Report,
    JsonReport,
    /// A column of the input.
    Input,
  };

  Kind kind;
  /// In the output.
  std::string name;
  /// In the input. A status that has one passes it on, unless the record fails now.
  std::string column = {};
};

inline constexpr auto kComputedFields = std::to_array<std::string_view>(
    {"puzzle", "solution", "status", "count", "clues", "rating", "difficulty", "technique", "canonical"});

inline Field computedField(Field::Kind kind) {
  return {kind, std::string(kComputedFields.at(static_cast<std::size_t>(kind)))};
}

inline bool hasField(std::span<const Field> fields, Field::Kind kind) {
  return std::ranges::find(fields, kind, &Field::kind) != fields.end();
}

/// Whether one of the fields needs the puzzles to be rated.
inline bool needsRatings(std::span<const Field> fields) {
  return hasField(fields, Field::Kind::Rating) || hasField(fields, Field::Kind::Difficulty) ||
         hasField(fields, Field::Kind::Technique);
}

/// A field's value for one record.
struct Value {
  enum class Kind {
    Grid,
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
  const Grid* grid = nullptr;
  std::uint64_t integer = 0;
};

Value otherValueOf(const Field& field, const Batch& batch, std::size_t index);

inline Value valueOf(const Field& field, const Batch& batch, std::size_t index) {
  const Record& record = batch.records[index];
  if (field.kind == Field::Kind::Solution && record.hasSolution)
    return {Value::Kind::Grid, {}, &batch.solutions[index]};
  if (field.kind == Field::Kind::Puzzle && record.hasPuzzle)
    return {Value::Kind::Grid, {}, &batch.puzzles[index]};
  return otherValueOf(field, batch, index);
}

}  // namespace sudoku
