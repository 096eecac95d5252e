#include "pipeline/batch/field.hpp"

#include <array>

#include "pipeline/batch/facts.hpp"

namespace sudoku {
namespace {

Value missingValue(const Field& /*field*/, const Batch& batch, std::size_t index) {
  return {Value::Kind::Failed, nameOf(batch.outcomes[index].status)};
}

Value missingSolution(const Field& field, const Batch& batch, std::size_t index) {
  if (isFailure(batch.outcomes[index].status)) return missingValue(field, batch, index);
  const bool obeysRules = batch.compiledRulesOf(index)->engine().runAll(batch.puzzles()[index]).empty();
  return {Value::Kind::Failed, nameOf(obeysRules ? Status::Unsolvable : Status::Conflict)};
}

void computeSolutions(Batch& batch) {
  batch.brief().acceptsUnsolvable ? search(batch) : requireSolution(batch, false);
}

Value inputValue(const Field& field, const Batch& batch, std::size_t index) {
  const std::span<const Column> columns = batch.columnsOf(index);
  const bool isInPlace = field.position < columns.size() && columns[field.position].name == field.column;
  const auto column = isInPlace ? columns.begin() + static_cast<std::ptrdiff_t>(field.position)
                                : std::ranges::find(columns, field.column, &Column::name);
  if (column == columns.end()) return {Value::Kind::Absent};
  Value value{column->kind == Column::Kind::Json ? Value::Kind::CarriedJson : Value::Kind::CarriedText,
              column->text};
  // Formats that hold only grids take it as one.
  const std::optional<Grid>& stated = batch.detailsOf(index)->statedSolution;
  if (column->kind == Column::Kind::Solution && stated) value.grid = &*stated;
  return value;
}

Value statusValue(const Field& field, const Batch& batch, std::size_t index) {
  const Status status = batch.outcomes[index].status;
  if (!field.column.empty() && !isFailure(status)) return inputValue(field, batch, index);
  return {Value::Kind::Word, nameOf(status)};
}

Value integerValue(std::uint64_t integer) { return {.kind = Value::Kind::Integer, .integer = integer}; }

Value countValue(const Field& field, const Batch& batch, std::size_t index) {
  if (!batch.hasPuzzle(index) || batch.outcomes[index].status == Status::GaveUp)
    return missingValue(field, batch, index);
  return integerValue(std::min(batch.facts.searches[index].count, batch.brief().countLimit));
}

Value cluesValue(const Field& field, const Batch& batch, std::size_t index) {
  return batch.hasPuzzle(index) ? integerValue(batch.puzzles()[index].clueCount())
                                : missingValue(field, batch, index);
}

Value correctValue(const Field& field, const Batch& batch, std::size_t index) {
  return batch.hasPuzzle(index) ? integerValue(batch.facts.correctCells[index])
                                : missingValue(field, batch, index);
}

Value ratingNumber(const Rating& rating) {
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
Value ratingDifficulty(const Rating& rating) { return {Value::Kind::Word, rating.difficulty()}; }
Value ratingTechnique(const Rating& rating) { return {Value::Kind::Word, rating.technique}; }

template <Value (*Describe)(const Rating&)>
constexpr FieldKind ratedField(std::string_view name) {
  return {name,
          [](const Field& field, const Batch& batch, std::size_t index) {
            return isFailure(batch.outcomes[index].status) ? missingValue(field, batch, index)
                                                           : Describe(batch.facts.assessments[index].rating);
          },
          [](Batch& batch) { assess(batch); },
          {.uniqueness = true}};
}

Value canonicalValue(const Field& field, const Batch& batch, std::size_t index) {
  return batch.hasPuzzle(index) ? Value{Value::Kind::Grid, {}, &batch.facts.canonicals[index]}
                                : missingValue(field, batch, index);
}

template <Value::Kind kKind>
Value reportValue(const Field& field, const Batch& batch, std::size_t index) {
  const std::string_view report = batch.facts.reports[index];
  return report.empty() ? missingValue(field, batch, index) : Value{kKind, report};
}

constexpr FieldKind kCluesField{"clues", cluesValue};
constexpr FieldKind kDifficultyField = ratedField<ratingDifficulty>("difficulty");
constexpr FieldKind kTechniqueField = ratedField<ratingTechnique>("technique");
constexpr FieldKind kCanonicalField{"canonical", canonicalValue, canonicalise, {}, true};

}  // namespace

constexpr FieldKind kPuzzleField{"puzzle", missingValue, nullptr, {}, true};
constexpr FieldKind kSolutionField{"solution", missingSolution, computeSolutions, {.solution = true}, true};
constexpr FieldKind kStatusField{"status", statusValue};
constexpr FieldKind kCountField{"count", countValue, search, {.count = true}};
constexpr FieldKind kRatingField = ratedField<ratingNumber>("rating");
constexpr FieldKind kCorrectField{.name = "correct", .value = correctValue, .yieldsToColumn = true};
constexpr FieldKind kReportField{"", reportValue<Value::Kind::Word>};
constexpr FieldKind kJsonReportField{"", reportValue<Value::Kind::Json>};
constexpr FieldKind kInputField{"", inputValue};

std::span<const FieldKind* const> computedFields() {
  static constexpr std::array kFields = {&kPuzzleField,     &kSolutionField,  &kStatusField,
                                         &kCountField,      &kCluesField,     &kRatingField,
                                         &kDifficultyField, &kTechniqueField, &kCanonicalField};
  return kFields;
}

std::string listComputedFields() {
  std::string names;
  for (const FieldKind* kind : computedFields()) names.append(names.empty() ? "" : ", ").append(kind->name);
  return names;
}

}  // namespace sudoku
