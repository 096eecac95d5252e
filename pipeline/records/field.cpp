#include "pipeline/records/field.hpp"

#include <algorithm>

namespace sudoku {
namespace {

Value inputValue(const Field& field, const Batch& batch, std::size_t index) {
  const std::span<const Column> columns = batch.columnsOf(index);
  const auto column = std::ranges::find(columns, field.column, &Column::name);
  if (column == columns.end()) return {Value::Kind::Absent};
  Value value{column->kind == Column::Kind::Json ? Value::Kind::CarriedJson : Value::Kind::CarriedText,
              column->text};
  // Formats that hold only grids take it as one.
  const std::optional<Grid>& stated = batch.detailsOf(index)->statedSolution;
  if (column->kind == Column::Kind::Solution && stated) value.grid = &*stated;
  return value;
}

Value ratingValue(Field::Kind kind, const Rating& rating) {
  if (kind == Field::Kind::Difficulty) return {Value::Kind::Word, rating.difficulty()};
  if (kind == Field::Kind::Technique) return {Value::Kind::Word, rating.technique};
  static const auto kTexts = [] {
    std::array<std::array<std::string, 2>, kHighestRating + 1> texts;
    for (int tenths = 0; tenths <= kHighestRating; ++tenths)
      texts[tenths] = {Rating{tenths}.toString(), Rating{tenths, true}.toString()};
    return texts;
  }();
  // A lower bound is no number.
  return {rating.isLowerBound ? Value::Kind::Word : Value::Kind::Json,
          kTexts.at(rating.tenths)[rating.isLowerBound ? 1 : 0]};
}

}  // namespace

Value otherValueOf(const Field& field, const Batch& batch, std::size_t index) {
  const Record& record = batch.records[index];
  switch (field.kind) {
    case Field::Kind::Puzzle:
    case Field::Kind::Solution: break;
    case Field::Kind::Status:
      if (!field.column.empty() && !isFailure(record.status)) return inputValue(field, batch, index);
      return {Value::Kind::Word, nameOf(record.status)};
    case Field::Kind::Count:
      if (!record.hasPuzzle || batch.searchedTo == 0 || record.status == Status::GaveUp) break;
      return {.kind = Value::Kind::Integer,
              .integer = std::min(batch.searches[index].count, batch.countLimit)};
    case Field::Kind::Clues:
      if (!record.hasPuzzle) break;
      return {.kind = Value::Kind::Integer,
              .integer = static_cast<std::uint64_t>(batch.puzzles[index].clueCount())};
    case Field::Kind::Rating:
    case Field::Kind::Difficulty:
    case Field::Kind::Technique:
      if (isFailure(record.status)) break;
      return ratingValue(field.kind, batch.assessments[index].rating);
    case Field::Kind::Canonical:
      if (!record.hasPuzzle) break;
      return {Value::Kind::Grid, {}, &batch.canonicals[index]};
    case Field::Kind::Report:
    case Field::Kind::JsonReport:
      if (batch.reports[index].empty()) break;
      return {field.kind == Field::Kind::Report ? Value::Kind::Word : Value::Kind::Json,
              batch.reports[index]};
    case Field::Kind::Input: return inputValue(field, batch, index);
  }
  // For `count`, a puzzle without a solution is no failure, but its solution is still missing.
  const Status missing = record.hasConflict ? Status::Conflict : Status::Unsolvable;
  return {Value::Kind::Failed, nameOf(isFailure(record.status) ? record.status : missing)};
}

}  // namespace sudoku
