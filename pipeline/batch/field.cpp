#include "pipeline/batch/field.hpp"

#include <array>

#include "engine/rules/instructions.hpp"
#include "pipeline/batch/facts.hpp"

namespace sudoku {
namespace {

using Type = FieldKind::Type;

Value missingPuzzle(const Field& /*field*/, const Batch& batch, std::size_t index) {
  return missingValue(batch, index);
}

Value missingSolution(const Field& /*field*/, const Batch& batch, std::size_t index) {
  if (batch.hasFailed(index)) return missingValue(batch, index);
  const bool obeysRules = batch.describeConflicts(index).empty();
  return {Value::Kind::Failed, nameOf(obeysRules ? Status::Unsolvable : Status::Conflict)};
}

void computeSolutions(Batch& batch) {
  batch.settings().acceptsUnsolvable ? search(batch) : requireSolution(batch, false);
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

Value countValue(const Field& /*field*/, const Batch& batch, std::size_t index) {
  if (!batch.hasPuzzle(index) || batch.outcomes[index].status == Status::GaveUp)
    return missingValue(batch, index);
  return toValue(std::min(batch.searches[index].count, batch.settings().countLimit));
}

Value cluesValue(const Field& /*field*/, const Batch& batch, std::size_t index) {
  return batch.hasPuzzle(index) ? toValue(batch.puzzle(index).clueCount()) : missingValue(batch, index);
}

Value originalValue(const Field& /*field*/, const Batch& batch, std::size_t index) {
  const auto [records, place] = batch.originalOf(index);
  const Record& record = records.records()[place];
  if (isFailure(record.status)) return missingValue(batch, index);
  const PencilMarks* marks = pencilMarksOf(records.rulesOf(record).get());
  return {marks != nullptr ? Value::Kind::Marked : Value::Kind::Grid, {}, records.puzzles()[place], 0, marks};
}

Value indexValue(const Field& /*field*/, const Batch& batch, std::size_t index) {
  return toValue(batch.indexOf(index) + 1);
}

Value fileValue(const Field& /*field*/, const Batch& batch, std::size_t index) {
  return {Value::Kind::CarriedText, batch.originalOf(index).first.origin.input->name};
}

template <Rating Assessment::*kFigure>
Value showRating(const Assessment& assessment) {
  // No chain that fits into memory rates so high.
  constexpr int kAboveAll = 160;
  static constexpr auto kTexts = [] {
    std::array<std::array<char, 5>, kAboveAll> texts{};
    const auto digit = [](int number) { return static_cast<char>('0' + number % 10); };
    for (int i = 0; i < kAboveAll; ++i) texts[i] = {digit(i / 100), digit(i / 10), '.', digit(i), '+'};
    return texts;
  }();
  const Rating& rating = assessment.*kFigure;
  const std::string_view text(kTexts.at(rating.tenths).data(), rating.isLowerBound ? 5 : 4);
  // A lower bound is no number.
  return {rating.isLowerBound ? Value::Kind::Word : Value::Kind::Json,
          text.substr(rating.tenths < 100 ? 1 : 0)};
}

Value showDifficulty(const Assessment& assessment) { return toValue(describeDifficulty(assessment.rating)); }
Value showTechnique(const Assessment& assessment) { return toValue(assessment.rating.technique); }

std::vector<std::string> orders(Batch& batch) {
  std::vector<std::string> lists;
  for (const std::vector<Placement>& placed : batch.get<placements>()) {
    std::string& list = lists.emplace_back("[");
    for (const Placement placement : placed)
      list += (list.size() > 1 ? "," : "") + std::to_string(placement.cell);
    list += ']';
  }
  return lists;
}

std::vector<std::string> instructions(Batch& batch) {
  std::vector<std::string> texts;
  const RuleSet classic;
  for (std::size_t index = 0; index < batch.size(); ++index) {
    const RuleSet* rules = batch.rulesOf(index);
    const bool isAsBefore = index > 0 && rules == batch.rulesOf(index - 1);
    texts.push_back(isAsBefore ? texts.back()
                               : describeRules(rules != nullptr ? *rules : classic, batch.shape(),
                                               batch.notation().symbols()));
  }
  return texts;
}

/// For a text that a table must quote, as it does those from the input.
template <Value::Kind kKind>
Value showQuoted(const std::string& text) {
  return {kKind, text};
}

constexpr Needs rated(Inquiry::Extent steps = Inquiry::Extent::Rating) {
  return {.uniqueness = true, .steps = steps};
}

}  // namespace

constexpr FieldKind kPuzzleField{"puzzle", Type::Grid, missingPuzzle};
constexpr FieldKind kSolutionField{
    "solution", Type::Grid, missingSolution, computeSolutions, {.solution = true}};
constexpr FieldKind kStatusField{"status", Type::Text, statusValue};
constexpr FieldKind kOriginalField{"puzzle", Type::Grid, originalValue, nullptr, {.original = true}};
constexpr FieldKind kInputField{"", Type::Text, inputValue};

std::span<const FieldKind> computedFields() {
  static constexpr std::array kFields = {
      kPuzzleField,
      kSolutionField,
      kStatusField,
      FieldKind{"count", Type::Integer, countValue, search, {.count = true}},
      FieldKind{"clues", Type::Integer, cluesValue},
      fieldOf<assessments, showRating<&Assessment::rating>>("rating", Type::Text, rated()),
      fieldOf<difficulties, showDifficulty>("difficulty", Type::Text, {.uniqueness = true}),
      fieldOf<assessments, showTechnique>("technique", Type::Text, rated()),
      fieldOf<assessments, showRating<&Assessment::pearl>>("pearl", Type::Text,
                                                           rated(Inquiry::Extent::FirstPlacement)),
      fieldOf<assessments, showRating<&Assessment::diamond>>("diamond", Type::Text,
                                                             rated(Inquiry::Extent::FirstStep)),
      fieldOf<depths>("depth", Type::Integer, {.solution = true, .uniqueness = true}),
      fieldOf<proofGuesses>("guesses", Type::Integer, {.uniqueness = true}),
      fieldOf<canonicalForms>("canonical", Type::Grid),
      fieldOf<orders, showQuoted<Value::Kind::CarriedJson>>("order", Type::Text, {.uniqueness = true}),
      fieldOf<instructions, showQuoted<Value::Kind::CarriedText>>("instructions", Type::Text),
      FieldKind{"index", Type::Integer, indexValue, nullptr, {.original = true, .index = true}},
      FieldKind{"file", Type::Text, fileValue, nullptr, {.original = true}},
  };
  return kFields;
}

const FieldKind* findField(std::string_view name) {
  const auto found = std::ranges::find(computedFields(), name, &FieldKind::name);
  return found != computedFields().end() ? &*found : nullptr;
}

std::string listComputedFields() {
  std::string names;
  for (const FieldKind& kind : computedFields()) names.append(names.empty() ? "" : ", ").append(kind.name);
  return names;
}

}  // namespace sudoku
