#include "pipeline/files/read/json/tables.hpp"

#include <algorithm>
#include <map>

#include "engine/constraints/faults.hpp"

namespace sudoku {
namespace {

constexpr std::size_t kRowsToJudgeBy = 64;

std::span<const Json> firstRows(const Json& container) {
  return container.items.first(std::min(container.items.size(), kRowsToJudgeBy));
}

/// An object with a key such as "puzzle" is a record.
bool couldBeColumn(const Json& member) {
  const auto hasRole = [](const Json& entry) { return roleOfColumn(entry.key) != ColumnRole::Other; };
  // A list of rules or cages is not one for each record.
  const auto isOwnRules = [&](const Json& entry) {
    return entry.isVacant() || entry.is(member.key == "regions" ? Json::Kind::String : Json::Kind::Array);
  };
  if (isRulesKey(member.key) && !std::ranges::all_of(firstRows(member), isOwnRules)) return false;
  return !member.items.empty() &&
         (member.is(Json::Kind::Array) || std::ranges::none_of(firstRows(member), hasRole));
}

bool haveSameKeys(const Json& one, const Json& other) {
  const std::size_t size = std::min(one.items.size(), other.items.size());
  return one.kind == other.kind &&
         std::ranges::equal(one.items.first(size), other.items.first(size), {}, &Json::key, &Json::key);
}

/// Whether the members are the 81 cells of each row. With 81 rows they could also be 81 puzzles, and then the
/// rules tell: the same cell of many puzzles makes no puzzle.
bool areCellsOfRows(const Json& object, const std::vector<std::size_t>& members, const Notation& notation) {
  std::vector<Json> row;
  int puzzles = 0;
  for (const std::size_t index : members) {
    const Json& member = object.items[index];
    row.push_back(member.items[0]);
    row.back().key = member.key;
    const ScannedText alone = JsonInspector({.notation = notation}, {}).inspect(member).puzzle;
    puzzles += alone.isPuzzle() && alone.puzzle.clueCount() > 0 && hasNoRepeats(alone.puzzle) ? 1 : 0;
  }
  return 2 * puzzles < notation.shape().cellCount() &&
         !findCellMembers({.kind = Json::Kind::Object, .items = row}, notation).empty();
}

/// Leaves the column of puzzles, and those that say something about them. Other puzzles are records of their
/// own.
ParallelMembers pickTable(const Json& object, const std::vector<std::size_t>& members,
                          const ReadOptions& options) {
  std::vector<ColumnTally> tallies;
  ColumnChoice asked;
  for (const std::size_t index : members) {
    const Json& member = object.items[index];
    if (member.key == options.column && !member.key.empty()) asked.puzzle = tallies.size();
    if (member.key == options.answerColumn && !member.key.empty()) asked.solution = tallies.size();
    ColumnTally& tally = tallies.emplace_back(member.key);
    for (const Json& entry : isRulesKey(member.key) ? std::span<const Json>() : firstRows(member))
      tally.count(scanGrid(entry, options.notation), entry.isVacant());
  }
  const ColumnChoice choice = chooseColumns(tallies, asked);
  if (!choice.puzzle || choice.rival || !tallies[*choice.puzzle].holdsGrids()) return {};
  const ColumnTally& puzzles = tallies[*choice.puzzle];
  const bool isNamed = asked.puzzle || puzzles.namesPuzzle();
  const bool isOnlyGrids = std::ranges::count_if(tallies, &ColumnTally::holdsGrids) == 1;
  if (!isNamed && (puzzles.open > 0 ? puzzles.open <= puzzles.complete + puzzles.others
                                    : !isOnlyGrids || puzzles.others > 0))
    return {};

  const std::span<const Json> rows = firstRows(object.items[members[*choice.puzzle]]);
  ParallelMembers kept{{}, members[*choice.puzzle]};
  for (std::size_t i = 0; i < members.size(); ++i) {
    const std::span<const Json> entries = firstRows(object.items[members[i]]);
    std::size_t strangers = 0;
    for (std::size_t row = 0; row < std::min(rows.size(), entries.size()); ++row) {
      const bool isRecord =
          entries[row].is(Json::Kind::Object) && holdsGrids(entries[row], options.notation) && !isNamed;
      strangers +=
          isRecord || holdsOtherPuzzles(entries[row], options.notation, scanGrid(rows[row], options.notation))
              ? 1
              : 0;
    }
    const bool isVacant = std::ranges::all_of(entries, &Json::isVacant);
    const bool isStranger =
        isNamed ? !asked.puzzle && 2 * strangers > entries.size() : strangers > 0 || isVacant;
    if (!isStranger || i == asked.solution || tallies[i].role == ColumnRole::Solution ||
        isRulesKey(tallies[i].name))
      kept.indexes.push_back(members[i]);
  }
  return kept;
}

}  // namespace

bool statesColumnNames(const Json& object) {
  const Json* names = object.find("columns");
  const Json* rows = object.find("data");
  return names != nullptr && rows != nullptr && names->is(Json::Kind::Array) && !names->items.empty() &&
         !rows->items.empty() && rows->items[0].is(Json::Kind::Array) &&
         rows->items[0].items.size() == names->items.size();
}

std::vector<ParallelMembers> findParallelMembers(const Json& object, std::span<const std::size_t> sizes,
                                                 const ReadOptions& options) {
  if (object.items.size() > kMostJsonColumns || statesColumnNames(object)) return {};
  std::map<std::pair<std::size_t, std::string_view>, std::vector<std::size_t>> alike;
  for (std::size_t index = 0; index < object.items.size(); ++index) {
    const Json& member = object.items[index];
    if (!couldBeColumn(member)) continue;
    std::vector<std::size_t>& members = alike[{sizes[index], member.items[0].key}];
    if (members.empty() || haveSameKeys(member, object.items[members[0]])) members.push_back(index);
  }
  std::vector<ParallelMembers> tables;
  for (const auto& [shape, members] : alike) {
    if (members.size() < 2) continue;
    ParallelMembers table =
        members.size() >= options.notation.cellCount() && areCellsOfRows(object, members, options.notation)
            ? ParallelMembers{members, members[0]}
            : pickTable(object, members, options);
    if (table.indexes.size() > 1) tables.push_back(std::move(table));
  }
  return tables;
}

std::vector<std::string> findRowNames(const Json& list, const Json* parent, const ReadOptions& options) {
  const std::span<const Json> rows = firstRows(list);
  if (!list.is(Json::Kind::Array) || rows.empty()) return {};
  std::vector<std::string> names;
  if (parent != nullptr && list.key == "data" && statesColumnNames(*parent)) {
    for (const Json& name : parent->find("columns")->items)
      names.push_back(name.isScalar() ? std::string(name.text) : name.toJson());
    return names;
  }
  const std::size_t width = rows[0].items.size();
  const auto isRow = [&](const Json& row) { return row.is(Json::Kind::Array) && row.items.size() == width; };
  if (width < 2 || width > kMostJsonColumns || !std::ranges::all_of(rows, isRow)) return {};
  std::vector<ColumnTally> tallies(width, ColumnTally(""));
  for (const Json& row : rows) {
    for (std::size_t i = 0; i < width; ++i) {
      const ScannedText scanned = scanGrid(row.items[i], options.notation);
      if (!scanned.looksLikeGrid() && holdsGrids(row.items[i], options.notation)) return {};
      tallies[i].count(scanned, row.items[i].isVacant());
    }
  }
  ColumnChoice asked;
  for (std::size_t i = 0; i < width; ++i) {
    names.push_back(nameOfColumn(i));
    if (options.column == std::to_string(i + 1)) asked.puzzle = i;
    if (options.answerColumn == std::to_string(i + 1)) asked.solution = i;
  }
  const ColumnChoice choice = chooseColumns(tallies, asked);
  const auto withBlanks =
      std::ranges::count_if(tallies, [](const ColumnTally& tally) { return tally.open > 0; });
  const auto filled = std::ranges::count_if(
      tallies, [](const ColumnTally& tally) { return tally.holdsGrids() || tally.others > 0; });
  const bool isTable =
      withBlanks == 1 || (withBlanks == 0 && !choice.solution) || asked.puzzle || asked.solution;
  if (!choice.puzzle || choice.rival || !isTable || filled < 2) return {};
  names[*choice.puzzle] = asked.puzzle ? options.column : "puzzle";
  if (choice.solution) names[*choice.solution] = asked.solution ? options.answerColumn : "solution";
  return names;
}

}  // namespace sudoku
