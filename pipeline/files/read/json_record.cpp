#include "pipeline/files/read/json_record.hpp"

#include <algorithm>
#include <functional>

#include "engine/rules/classic.hpp"
#include "engine/rules/registry.hpp"
#include "pipeline/files/read/cell_text.hpp"

namespace sudoku {
namespace {

using Json = JsonValue::Kind;

bool isScalar(const JsonValue& value) { return !value.is(Json::Array) && !value.is(Json::Object); }

/// Whether it could be one cell, or a row of them, however wrong.
bool isPartOfGrid(const JsonValue& value) {
  if (value.is(Json::Array))
    return value.items.size() <= 25 && std::ranges::all_of(value.items, [](const JsonValue& item) {
             return isScalar(item) && item.text.size() <= 4;
           });
  return isScalar(value) && value.text.size() <= 17 &&
         (value.text.size() <= 4 || std::ranges::count_if(value.text, isCellCharacter) >= 8);
}

ScannedText scanArray(const JsonValue& array) {
  if (array.items.size() < 4 || !std::ranges::all_of(array.items, isPartOfGrid))
    return {.problem = "no puzzle in this array"};

  std::vector<std::string> cells;
  const bool isFlat = std::ranges::all_of(
      array.items, [](const JsonValue& item) { return isScalar(item) && item.text.size() <= 4; });
  const auto addCell = [&](const JsonValue& cell) { cells.push_back(cell.is(Json::Null) ? "" : cell.text); };
  for (const JsonValue& item : array.items) {
    const std::size_t before = cells.size();
    if (isFlat) {
      addCell(item);
      continue;
    }
    std::ranges::for_each(item.items, addCell);
    for (const char c : item.text) {
      if (c != ' ') cells.emplace_back(1, c);
    }
    const std::size_t width = cells.size() - before;
    if (width != 9 && width == array.items.size())
      return ScannedText::damaged(fmt::format("a {0}x{0} grid; only 9x9 is supported", width));
    if (width != 9)
      return ScannedText::damaged(fmt::format("{} cells in row {}, expected 9", width, before / 9 + 1));
  }
  if (cells.size() != kCellCount) {
    const std::string problem = fmt::format("{} cells, expected 81", cells.size());
    return cells.size() < 20 ? ScannedText{.problem = problem} : ScannedText::damaged(problem);
  }

  ScannedText scanned{.kind = ScannedText::Kind::Puzzle};
  for (int i = 0; i < kCellCount; ++i) {
    const std::optional<Digit> digit = parseLoneCell(cells[i]);
    if (!digit)
      return ScannedText::damaged(fmt::format("{} in {} is not a cell", excerpt(cells[i]), Cell(i).name()));
    scanned.puzzle.digits[i] = *digit;
  }
  return scanned;
}

ScannedText scanGrid(const JsonValue& value) {
  if (value.is(Json::Array)) return scanArray(value);
  if (value.is(Json::Object) || value.is(Json::Null)) return {.problem = "no puzzle"};
  return scanForGrid(value.text);
}

/// How sure it is that a member holds the puzzle. Its name says most; then whether it is a grid, and has
/// blanks.
enum class Evidence { None, CompleteGrid, OnlyItsName, GridWithBlanks, LikelyName, Name };

Evidence weigh(const JsonValue& member, const ScannedText& scanned, ColumnRole role) {
  if (scanned.kind == ScannedText::Kind::Nothing)
    return role == ColumnRole::Puzzle && isScalar(member) ? Evidence::OnlyItsName : Evidence::None;
  if (role == ColumnRole::Puzzle) return Evidence::Name;
  if (role == ColumnRole::PerhapsPuzzle) return Evidence::LikelyName;
  if (scanned.isCompleteGrid()) return Evidence::CompleteGrid;
  return scanned.isPuzzle() || scanned.cellCount != 0 ? Evidence::GridWithBlanks : Evidence::None;
}

JsonRecord inspectObject(const JsonValue& object, const ReadOptions& options) {
  if (isFPuzzle(object))
    return {scanVariant([&] { return readFPuzzle(object); }), object.find("grid"), object.find("solution")};
  JsonRecord record{
      {.problem = options.column.empty() ? "no puzzle in this object" : "no key " + excerpt(options.column)}};
  Evidence best = Evidence::None;
  // In case no member is named like a solution.
  const JsonValue* unnamedSolution = nullptr;
  for (const JsonValue& member : object.items) {
    const bool isAsked = !options.column.empty() && member.key == options.column;
    const ColumnRole role = isAsked ? ColumnRole::Puzzle : roleOfColumn(member.key);
    if (isRulesKey(member.key)) continue;
    if (role == ColumnRole::Solution) record.solutionMember = &member;
    const bool isLongEnough = member.text.size() >= kCellCount || member.items.size() >= 9;
    if (role == ColumnRole::Other && unnamedSolution == nullptr && isLongEnough &&
        scanGrid(member).isCompleteGrid())
      unnamedSolution = &member;
    if (!isAsked && (role == ColumnRole::Solution || !options.column.empty())) continue;

    if (best >= Evidence::LikelyName && role != ColumnRole::Puzzle) continue;
    auto [scanned, innerPuzzle, innerSolution] =
        member.is(Json::Object) ? inspectObject(member, {}) : JsonRecord{scanGrid(member)};
    const Evidence evidence = weigh(member, scanned, role);
    if (evidence == Evidence::GridWithBlanks && best == evidence) {
      record.puzzle =
          ScannedText::damaged(fmt::format("both {} and {} hold a puzzle; choose one with --column",
                                           excerpt(record.puzzleMember->key), excerpt(member.key)));
    } else if (evidence > best) {
      record.puzzle = std::move(scanned);
      record.puzzleMember = &member;
      best = evidence;
      if (innerSolution != nullptr) unnamedSolution = innerSolution;
    }
  }
  if (record.solutionMember == nullptr && unnamedSolution != record.puzzleMember)
    record.solutionMember = unnamedSolution;
  const bool hasRules = std::ranges::any_of(
      object.items, [](const JsonValue& member) { return isRulesKey(toLower(member.key)); });
  if (hasRules && record.puzzle.isPuzzle()) {
    record.puzzle =
        record.puzzle.rules ? ScannedText::damaged("rules are given in two places") : scanVariant([&] {
          return VariantPuzzle{record.puzzle.puzzle, readRules(object)};
        });
  }
  return record;
}

/// [puzzle, solution], perhaps with an id.
std::optional<JsonRecord> inspectRow(const JsonValue& array) {
  if (array.items.size() > 8) return std::nullopt;
  JsonRecord record;
  std::optional<Grid> solution;
  for (const JsonValue& item : array.items) {
    ScannedText scanned = scanGrid(item);
    if (scanned.kind == ScannedText::Kind::Nothing) continue;
    const JsonValue*& member = scanned.isCompleteGrid() ? record.solutionMember : record.puzzleMember;
    if (member != nullptr || !scanned.isPuzzle()) return std::nullopt;
    member = &item;
    if (scanned.isCompleteGrid()) {
      solution = scanned.puzzle;
    } else {
      record.puzzle = std::move(scanned);
    }
  }
  const bool isPair = solution && record.isRecord() && keepsGivens(*solution, record.puzzle.puzzle);
  return isPair ? std::optional(record) : std::nullopt;
}

template <class Use>
void forEachColumn(const JsonValue& value, const JsonRecord& record, Use use) {
  bool isSolutionNamed = false;
  for (const JsonValue& member : value.is(Json::Object) ? value.items : std::span<const JsonValue>()) {
    isSolutionNamed |= &member == record.solutionMember;
    if (isFPuzzle(value) ? !isFPuzzleRemark(member.key) : isRulesKey(member.key) && record.puzzle.isPuzzle())
      continue;
    // An object around the puzzle holds more than the puzzle.
    if (&member != record.puzzleMember || member.is(Json::Object)) use(member.key, member);
  }
  if (record.solutionMember != nullptr && !isSolutionNamed) use("solution", *record.solutionMember);
}

/// Other keys are only columns, but whoever wrote one of these probably meant a rule.
bool resemblesRule(const JsonValue& member) {
  if (member.is(Json::Null) || member.text == "false") return false;
  return findNamedRule(member.key) != nullptr ||
         isOneOf(member.key, {"rule", "variant", "constraints", "cage", "region", "thermos", "arrows"});
}

}  // namespace

JsonRecord inspectJsonRecord(const JsonValue& value, const ReadOptions& options) {
  if (value.is(Json::Object)) return inspectObject(value, options);
  if (const auto row = value.is(Json::Array) ? inspectRow(value) : std::nullopt) return *row;
  return {scanGrid(value)};
}

void addJsonRecord(Records& records, Place place, const JsonValue& value, const ReadOptions& options) {
  const JsonRecord record = inspectJsonRecord(value, options);
  const JsonValue& source = record.puzzleMember != nullptr ? *record.puzzleMember : value;
  addScanned(records, place, record.puzzle,
             record.puzzle.isPuzzle() || source.is(Json::Null)
                 ? ""
                 : records.keep(source.is(Json::String) ? source.text : source.toJson()));

  for (const JsonValue& member : value.items) {
    if (value.is(Json::Object) && resemblesRule(member))
      records.warn(
          fmt::format(R"(the key {} is only a column; rules go under "rules", "cages" and "regions")",
                      excerpt(member.key)));
  }
  if (options.wantsStatedSolution && record.solutionMember != nullptr)
    addStatedSolution(records, scanGrid(*record.solutionMember));
  if (!options.wantsColumns) return;
  forEachColumn(value, record, [&](std::string_view name, const JsonValue& member) {
    const bool isText = member.is(Json::String);
    Column column{records.keep(std::string(name)), records.keep(isText ? member.text : member.toJson()),
                  isText ? Column::Kind::Text : Column::Kind::Json};
    if (const ScannedText solution = &member == record.solutionMember ? scanGrid(member) : ScannedText{};
        solution.isPuzzle()) {
      column = {column.name, records.keep(solution.puzzle.toString()), Column::Kind::Solution};
    }
    records.addColumn(column);
  });
}

void describeJsonColumns(const JsonValue& value, const ReadOptions& options, Layout& layout) {
  const JsonRecord record = inspectJsonRecord(value, options);
  layout.hasRules = record.puzzle.rules != nullptr;
  if (record.puzzleMember != nullptr) layout.puzzleColumn = record.puzzleMember->key;
  forEachColumn(value, record, [&](std::string_view name, const JsonValue& member) {
    if (record.puzzleMember != nullptr && name == member.key && std::less()(&member, record.puzzleMember) &&
        !std::less()(&member, value.items.data()))
      ++layout.puzzlePosition;
    if (&member == record.solutionMember) layout.solutionColumn = name;
    layout.columns.emplace_back(name);
  });
}

}  // namespace sudoku
