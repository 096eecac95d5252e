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
  const bool obeysRules = batch.describeConflicts(index).empty();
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
  if (column->kind == Column::Kind::Solution) value.grid = batch.statedSolutionOf(index);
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
  return batch.hasPuzzle(index) ? integerValue(batch.puzzle(index).clueCount())
                                : missingValue(field, batch, index);
}

Value correctValue(const Field& field, const Batch& batch, std::size_t index) {
  return batch.hasPuzzle(index) ? integerValue(batch.facts.correctCells[index])
                                : missingValue(field, batch, index);
}

Value ratingNumber(const Rating& rating) {
  // No chain that fits into memory rates so high.
  constexpr int kAboveAll = 160;
  static const auto kTexts = [] {
    std::array<std::array<std::string, 2>, kAboveAll> texts;
    for (int tenths = 0; tenths < kAboveAll; ++tenths)
      texts[tenths] = {Rating{tenths}.toString(), Rating{tenths, true}.toString()};
    return texts;
  }();
  // A lower bound is no number.
  return {rating.isLowerBound ? Value::Kind::Word : Value::Kind::Json,
          kTexts.at(rating.tenths)[rating.isLowerBound ? 1 : 0]};
}

template <Rating Assessment::*kFigure>
Value figureOf(const Facts& facts, std::size_t index) {
  return ratingNumber(facts.assessments[index].*kFigure);
}

Value difficultyOf(const Facts& facts, std::size_t index) {
  return {Value::Kind::Word, describeDifficulty(facts.difficulties[index].rating)};
}

Value techniqueOf(const Facts& facts, std::size_t index) {
  return {Value::Kind::Word, facts.assessments[index].rating.technique};
}
Value depthOf(const Facts& facts, std::size_t index) { return integerValue(facts.depths[index]); }
Value guessesOf(const Facts& facts, std::size_t index) { return integerValue(facts.proofGuesses[index]); }

/// For what only a puzzle with one solution has.
template <Value (*Read)(const Facts&, std::size_t)>
constexpr FieldKind uniqueField(std::string_view name, void (*compute)(Batch&), Needs needs = {}) {
  needs.uniqueness = true;
  return {name,
          [](const Field& field, const Batch& batch, std::size_t index) {
            return isFailure(batch.outcomes[index].status) ? missingValue(field, batch, index)
                                                           : Read(batch.facts, index);
          },
          compute, needs};
}

constexpr FieldKind yielding(FieldKind kind) {
  kind.yieldsToColumn = true;
  return kind;
}

Value canonicalValue(const Field& field, const Batch& batch, std::size_t index) {
  return batch.hasPuzzle(index) ? Value{Value::Kind::Grid, {}, batch.facts.canonicals[index]}
                                : missingValue(field, batch, index);
}

template <Value::Kind kKind>
Value reportValue(const Field& field, const Batch& batch, std::size_t index) {
  const std::string_view report = batch.facts.reports[index];
  return report.empty() ? missingValue(field, batch, index) : Value{kKind, report};
}

constexpr FieldKind kCluesField{"clues", cluesValue};
constexpr FieldKind kDifficultyField = uniqueField<difficultyOf>("difficulty", assessDifficulty);
constexpr FieldKind kTechniqueField =
    uniqueField<techniqueOf>("technique", assess, {.steps = Inquiry::Extent::Rating});
constexpr FieldKind kPearlField = yielding(
    uniqueField<figureOf<&Assessment::pearl>>("pearl", assess, {.steps = Inquiry::Extent::FirstPlacement}));
constexpr FieldKind kDiamondField = yielding(
    uniqueField<figureOf<&Assessment::diamond>>("diamond", assess, {.steps = Inquiry::Extent::FirstStep}));
constexpr FieldKind kDepthField =
    yielding(uniqueField<depthOf>("depth", [](Batch& batch) { findDepths(batch); }, {.solution = true}));
constexpr FieldKind kGuessesField = yielding(uniqueField<guessesOf>("guesses", countProofGuesses));
constexpr FieldKind kCanonicalField{"canonical", canonicalValue, canonicalise, {}, true};

}  // namespace

constexpr FieldKind kPuzzleField{"puzzle", missingValue, nullptr, {}, true};
constexpr FieldKind kSolutionField{"solution", missingSolution, computeSolutions, {.solution = true}, true};
constexpr FieldKind kStatusField{"status", statusValue};
constexpr FieldKind kCountField{"count", countValue, search, {.count = true}};
constexpr FieldKind kRatingField =
    uniqueField<figureOf<&Assessment::rating>>("rating", assess, {.steps = Inquiry::Extent::Rating});
constexpr FieldKind kCorrectField{.name = "correct", .value = correctValue, .yieldsToColumn = true};
constexpr FieldKind kReportField{"", reportValue<Value::Kind::Word>};
constexpr FieldKind kJsonReportField{"", reportValue<Value::Kind::Json>};
constexpr FieldKind kInputField{"", inputValue};

std::span<const FieldKind* const> computedFields() {
  static constexpr std::array kFields = {
      &kPuzzleField, &kSolutionField,   &kStatusField,    &kCountField, &kCluesField,
      &kRatingField, &kDifficultyField, &kTechniqueField, &kPearlField, &kDiamondField,
      &kDepthField,  &kGuessesField,    &kCanonicalField};
  return kFields;
}

std::string listComputedFields() {
  std::string names;
  for (const FieldKind* kind : computedFields()) names.append(names.empty() ? "" : ", ").append(kind->name);
  return names;
}

}  // namespace sudoku
