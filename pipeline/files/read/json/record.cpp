#include "pipeline/files/read/json/record.hpp"

#include <algorithm>
#include <functional>

#include "engine/constraints/faults.hpp"
#include "pipeline/files/read/cell_text.hpp"
#include "pipeline/files/read/rule_hints.hpp"

namespace sudoku {
namespace {

using Form = JsonRecord::Form;

/// Also if it is null.
const Json* memberNamed(const Json& object, std::string_view key) {
  const auto member = std::ranges::find(object.items, key, &Json::key);
  return key.empty() || member == object.items.end() ? nullptr : &*member;
}

/// As in {"<puzzle>": "<solution>"}.
bool isKeyedByPuzzle(const Json& member, const Notation& notation) {
  if (member.key.size() < notation.cellCount()) return false;
  const ScannedText key = scanForGrid(member.key, notation);
  return key.isPuzzle() && !key.isCompleteGrid() &&
         !holdsOtherPuzzles({member.kind, 0, {}, member.text, member.items}, notation);
}

/// Some programs give a list of all solutions.
ScannedText scanSolution(const Json& member, const Notation& notation) {
  return scanGrid(member.is(Json::Kind::Array) && member.items.size() == 1 ? member.items[0] : member,
                  notation);
}

/// An object in which the members of each grid's cells have become one.
struct JoinedCells {
  JoinedCells(const Json& original, const std::vector<CellColumns>& grids, const Notation& notation)
      : object(original) {
    std::vector<bool> isCell(original.items.size());
    cells.reserve(grids.size() * notation.cellCount());
    for (const CellColumns& grid : grids) {
      for (const std::size_t index : grid) {
        cells.push_back(original.items[index]);
        isCell[index] = true;
      }
    }
    const auto isOpen = [&](const CellColumns& grid) {
      return !scanCellMembers(original, grid, notation).isCompleteGrid();
    };
    const std::size_t puzzle = (std::ranges::find_if(grids, isOpen) - grids.begin()) % grids.size();
    for (std::size_t index = 0; index < isCell.size(); ++index) {
      const std::size_t grid =
          std::ranges::find(grids, index, [](const CellColumns& each) { return each[0]; }) - grids.begin();
      if (!isCell[index]) members.push_back(original.items[index]);
      if (grid == grids.size()) continue;
      const std::string_view key = grid == puzzle      ? "puzzle"
                                   : grids.size() == 2 ? "solution"
                                                       : original.items[index].key;
      members.push_back({Json::Kind::Array,
                         original.offset,
                         key,
                         {},
                         std::span(cells).subspan(grid * notation.cellCount(), notation.cellCount())});
    }
    object.items = members;
  }

  std::vector<Json> cells;
  std::vector<Json> members;
  Json object;
};

/// [puzzle, solution], perhaps with an id. If the two do not fit each other, they may be two records.
JsonRecord inspectPair(const Json& array, const Notation& notation) {
  JsonRecord record{Form::None, &array, {.problem = "no puzzle in this array"}};
  if (array.items.size() > 8) return record;
  JsonRecord pair = record;
  ShapedGrid solution;
  for (const Json& item : array.items) {
    if (!holdsGrids(item, notation)) continue;
    ScannedText scanned = scanGrid(item, notation);
    const Json*& member = scanned.isCompleteGrid() ? pair.solutionMember : pair.puzzleMember;
    if (member != nullptr || !scanned.looksLikeGrid()) return record;
    member = &item;
    if (scanned.isCompleteGrid()) solution = scanned.puzzle;
    if (!scanned.isCompleteGrid()) pair.puzzle = std::move(scanned);
  }
  if (pair.puzzleMember == nullptr) return record;
  const bool fit =
      pair.solutionMember != nullptr && pair.puzzle.isPuzzle() && keepsGivens(solution, pair.puzzle.puzzle);
  pair.form = fit ? Form::Plain : Form::Crowded;
  return pair;
}

/// Notes in `asked` the members that the options name.
std::vector<ColumnTally> tallyMembers(const Json& object, const ReadOptions& options, ColumnChoice& asked) {
  const Notation& notation = options.notation;
  std::vector<ColumnTally> tallies;
  for (const Json& member : object.items) {
    ColumnTally tally(member.key);
    if (tally.role == ColumnRole::Other && isTooShortForGrid(member, notation)) {
      tally.count({}, member.isVacant());
    } else if (!isRulesKey(member.key)) {
      tally.count(
          tally.role == ColumnRole::Solution ? scanSolution(member, notation) : scanGrid(member, notation),
          member.isVacant());
    }
    // A list of puzzles, or their number, is no puzzle.
    const bool isOneValue =
        tally.holdsGrids() || member.is(Json::Kind::Null) || member.is(Json::Kind::String) || !member.isSet();
    if (!isOneValue && tally.namesPuzzle()) tally.role = ColumnRole::Other;
    if (member.key == options.column && !member.key.empty() && isOneValue) asked.puzzle = tallies.size();
    if (member.key == options.answerColumn && !member.key.empty()) asked.solution = tallies.size();
    tallies.push_back(tally);
  }
  return tallies;
}

void readOwnRules(JsonRecord& record) {
  const auto namesRules = [](const Json& member) {
    return member.key.size() < 8 && isRulesKey(toLower(member.key));
  };
  if (!record.puzzle.isPuzzle() || std::ranges::none_of(record.value->items, namesRules)) return;
  try {
    RuleSet rules = readRules(*record.value);
    if (rules.isClassic()) return;
    if (record.puzzle.needsJson()) throw BadRules("rules are given in two places");
    if (record.puzzle.rules) rules.pencilMarks = record.puzzle.rules->pencilMarks;
    record.puzzle.rules = std::make_shared<const RuleSet>(std::move(rules));
  } catch (const BadRules& error) {
    record.puzzle = ScannedText::damaged(error.what());
  }
}

template <class Use>
void forEachColumn(const JsonRecord& record, Use use) {
  const Json& value = *record.value;
  const bool isForeign = isFPuzzle(value);
  bool isSolutionNamed = false;
  for (const Json& member : value.is(Json::Kind::Object) ? value.items : std::span<const Json>()) {
    isSolutionNamed |= &member == record.solutionMember;
    if (isForeign ? !isFPuzzleRemark(member.key) : isRulesKey(member.key) && record.puzzle.isPuzzle())
      continue;
    // An object around the puzzle holds more than the puzzle.
    if (&member != record.puzzleMember || member.is(Json::Kind::Object)) use(member.key, member);
  }
  if (record.solutionMember != nullptr && !isSolutionNamed) use("solution", *record.solutionMember);
}

}  // namespace

JsonRecord JsonInspector::inspect(const Json& value) const {
  if (isKeyedByPuzzle(value, notation())) {
    JsonRecord record{Form::Plain, &value, scanForGrid(value.key, notation()), nullptr,
                      scanGrid(value, notation()).looksLikeGrid() ? &value : value.find("solution")};
    if (value.is(Json::Kind::Object)) readOwnRules(record);
    return record;
  }
  if (std::ranges::any_of(value.items, [&](const Json& item) { return isKeyedByPuzzle(item, notation()); }))
    return {Form::None, &value, {.problem = "no puzzle in this object"}};
  if (isFPuzzle(value)) {
    return {Form::Plain, &value, scanVariant([&] { return readFPuzzle(value); }), value.find("grid"),
            value.find(options_.answerColumn.empty() ? "solution" : options_.answerColumn)};
  }
  if (const std::vector<CellColumns> grids = findCellMembers(value, notation()); !grids.empty()) {
    const auto joined = std::make_shared<const JoinedCells>(value, grids, notation());
    JsonRecord record = inspectObject(joined->object);
    record.owner = joined;
    return record;
  }
  if (value.is(Json::Kind::Object)) return inspectObject(value);
  ScannedText scanned = scanGrid(value, notation());
  if (scanned.looksLikeGrid()) return {Form::Plain, &value, std::move(scanned)};
  const JsonRecord pair = inspectPair(value, notation());
  return pair.form != Form::None ? pair : JsonRecord{Form::None, &value, std::move(scanned)};
}

JsonRecord JsonInspector::inspectObject(const Json& object) const {
  ColumnChoice asked;
  const std::vector<ColumnTally> tallies = tallyMembers(object, options_, asked);
  const ColumnChoice choice = chooseColumns(tallies, asked);
  JsonRecord record{Form::None, &object, {.problem = "no puzzle in this object"}};
  if (choice.solution && (asked.solution || options_.answerColumn.empty()))
    record.solutionMember = &object.items[*choice.solution];
  const ColumnTally chosen = choice.puzzle ? tallies[*choice.puzzle] : ColumnTally("");
  const bool isNamed = asked.puzzle || chosen.namesPuzzle();
  if (choice.puzzle) {
    record.puzzleMember = &object.items[*choice.puzzle];
    record.puzzle = scanGrid(*record.puzzleMember, notation());
    const bool isSure = chosen.holdsGrids() || asked.puzzle ||
                        (chosen.role == ColumnRole::Puzzle && record.puzzleMember->isScalar());
    if (isSure) record.form = Form::Plain;
  }

  if (!options_.column.empty() && !asked.puzzle) {
    record.puzzle = {.problem = "no key " + excerpt(options_.column)};
  } else if (choice.rival) {
    record.puzzle =
        ScannedText::damaged(formatMessage("both {} and {} hold a puzzle; choose one with --column",
                                           excerpt(chosen.name), excerpt(tallies[*choice.rival].name)));
    record.form = Form::Crowded;
  } else if (!isNamed || !chosen.holdsGrids()) {
    const auto holdsMore = [&](const Json& member) {
      return &member != record.puzzleMember && &member != record.solutionMember &&
             holdsOtherPuzzles(member, notation(), record.puzzle);
    };
    const bool areAllComplete = chosen.complete > 0 && choice.solution &&
                                tallies[*choice.solution].role == ColumnRole::Other && !asked.solution;
    if (record.form == Form::Plain && (areAllComplete || std::ranges::any_of(object.items, holdsMore)))
      record.form = Form::Crowded;
    if (chosen.open == 0 && !asked.puzzle) lookForWrapped(record);
  }
  if (record.form != Form::Wrapped && options_.column.empty()) recallKeys(record);
  readOwnRules(record);
  return record;
}

void JsonInspector::lookForWrapped(JsonRecord& record) const {
  const Json* holder = nullptr;
  for (const Json& member : record.value->items) {
    if (member.isScalar() || roleOfColumn(member.key) == ColumnRole::Solution ||
        !holdsGrids(member, notation()))
      continue;
    if (scanGrid(member, notation()).isCompleteGrid()) continue;
    if (holder != nullptr || !member.is(Json::Kind::Object)) return;
    holder = &member;
  }
  if (holder == nullptr || isListLike(*record.value)) return;
  JsonRecord inner = inspect(*holder);
  if ((inner.form != Form::Plain && inner.form != Form::Wrapped) || isListLike(*inner.value)) return;
  // A complete grid beside it is its solution.
  if (record.solutionMember == nullptr && record.puzzle.isCompleteGrid())
    record.solutionMember = record.puzzleMember;
  if (record.solutionMember == nullptr || !holdsGrids(*record.solutionMember, notation()))
    record.solutionMember = inner.solutionMember != nullptr ? inner.solutionMember : record.solutionMember;
  record = {Form::Wrapped, record.value,          std::move(inner.puzzle),
            holder,        record.solutionMember, std::move(inner.owner)};
}

void JsonInspector::recallKeys(JsonRecord& record) const {
  const Json* solution = options_.answerColumn.empty() ? memberNamed(*record.value, keys_.solution) : nullptr;
  const Json* puzzle = memberNamed(*record.value, keys_.puzzle);
  const bool hasNoBlanks = record.puzzle.isCompleteGrid() || !record.puzzle.looksLikeGrid();
  const bool hasOnlySolution =
      solution != nullptr && solution == record.puzzleMember && record.puzzle.isCompleteGrid();
  if (hasNoBlanks &&
      (puzzle != nullptr ? puzzle->isScalar() || scanGrid(*puzzle, notation()).looksLikeGrid()
                         : hasOnlySolution) &&
      !holdsOtherPuzzles(*record.value, notation())) {
    record.form = Form::Plain;
    if (record.puzzleMember != puzzle && record.solutionMember == nullptr && record.puzzle.isCompleteGrid())
      record.solutionMember = record.puzzleMember;
    record.puzzleMember = puzzle;
    record.puzzle = puzzle != nullptr ? scanGrid(*puzzle, notation())
                                      : ScannedText{.problem = "a solution, but no puzzle"};
  }
  if (record.solutionMember == record.puzzleMember) record.solutionMember = nullptr;
  if (record.solutionMember == nullptr && solution != record.puzzleMember && record.form == Form::Plain)
    record.solutionMember = solution;
}

void JsonInspector::add(Records& records, Place place, const JsonRecord& record, std::string_view key) const {
  const Json& source = record.puzzleMember != nullptr ? *record.puzzleMember : *record.value;
  addScanned(records, place, record.puzzle,
             record.puzzle.isPuzzle() || source.is(Json::Kind::Null)
                 ? ""
                 : records.keep(source.is(Json::Kind::String) ? std::string(source.text) : source.toJson()));
  if (record.value->is(Json::Kind::Object) && !isFPuzzle(*record.value)) warnOfColumns(records, record);
  if (options_.wantsStatedSolution && (record.solutionMember != nullptr || !options_.answerColumn.empty()))
    addStatedSolution(
        records,
        scanSolution(record.solutionMember != nullptr ? *record.solutionMember : Json(), notation()));
  if (!options_.wantsColumns) return;

  forEachColumn(record, [&](std::string_view name, const Json& member) {
    const bool isText = member.is(Json::Kind::String);
    const ScannedText solution =
        &member == record.solutionMember ? scanGrid(member, notation()) : ScannedText{};
    records.addColumn({records.keep(std::string(name)),
                       records.keep(solution.isPuzzle() ? notation().textOf(solution.puzzle)
                                    : isText            ? std::string(member.text)
                                                        : member.toJson()),
                       solution.isPuzzle() ? Column::Kind::Solution
                       : isText            ? Column::Kind::Text
                                           : Column::Kind::Json});
  });
  if (options_.wantsKey && !key.empty() && memberNamed(*record.value, "key") == nullptr)
    records.addColumn({"key", records.keep(std::string(key))});
}

void JsonInspector::warnOfColumns(Records& records, const JsonRecord& record) const {
  const auto warn = [&](std::string message) { records.warn(std::move(message)); };
  if (record.form == Form::Wrapped && !isFPuzzle(*record.puzzleMember))
    warnOfColumns(records, inspect(*record.puzzleMember));
  for (const Json& member : record.value->items) {
    if (&member == record.puzzleMember || isRulesKey(member.key)) continue;
    if ((record.puzzle.isPuzzle() && !record.puzzle.needsJson()) || resemblesRule(member.key))
      warnOfRuleHints(member, warn);
    if (&member == record.solutionMember || !holdsGrids(member, notation())) continue;
    if (record.puzzle.isPuzzle() && options_.column.empty() &&
        holdsOtherPuzzles(member, notation(), record.puzzle)) {
      warn(fmt::format("the key {} holds other puzzles, and is only a column", excerpt(member.key)));
    } else if (options_.judgesStatedSolution && options_.answerColumn.empty() &&
               (record.solutionMember == nullptr || scanGrid(member, notation()).isPuzzle())) {
      warn(describeUnjudgedColumn(member.key));
    }
  }
}

void JsonInspector::describe(const JsonRecord& record, Layout& layout) const {
  if (record.puzzleMember != nullptr) layout.puzzleColumn = record.puzzleMember->key;
  forEachColumn(record, [&](std::string_view name, const Json& member) {
    if (record.puzzleMember != nullptr && name == member.key && std::less()(&member, record.puzzleMember) &&
        !std::less()(&member, record.value->items.data()))
      ++layout.puzzlePosition;
    if (&member == record.solutionMember) layout.solutionColumn = name;
    layout.columns.emplace_back(name);
  });
  if (options_.wantsKey && layout.numbering == InputInfo::Numbering::LinesAndRecords &&
      std::ranges::count(layout.columns, "key") == 0)
    layout.columns.emplace_back("key");
}

}  // namespace sudoku
