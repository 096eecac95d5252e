#include "pipeline/files/read/json/tables.hpp"

#include <algorithm>
#include <map>

#include "engine/constraints/faults.hpp"
#include "pipeline/files/read/row.hpp"
#include "pipeline/support/text.hpp"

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
  if (isRulesKey(member.key) && statesRules(member) && !std::ranges::all_of(firstRows(member), isOwnRules))
    return false;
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
  JoinedCells joined;
  int puzzles = 0;
  for (const std::size_t index : members) {
    const Json& member = object.items[index];
    row.push_back(member.items[0]);
    row.back().key = member.key;
    const Json& own = joined.join(member, notation);
    const ScannedText alone = scanValue(&own == &member ? member : own.items[0], notation);
    puzzles += alone.isPuzzle() && alone.puzzle.clueCount() > 0 && hasNoRepeats(alone.puzzle) ? 1 : 0;
  }
  return 2 * puzzles < notation.shape().cellCount() &&
         !findCellMembers({.kind = Json::Kind::Object, .items = row}, notation).empty();
}

/// Leaves the column of puzzles, and those that say something about them. Other puzzles are records of their
/// own.
ParallelMembers pickTable(const Json& object, const std::vector<std::size_t>& members,
                          const ReadOptions& options) {
  const auto forEachRow = [&](const std::function<void(const Json&)>& visit) {
    std::vector<Json> values(members.size());
    for (std::size_t row = 0; row < firstRows(object.items[members[0]]).size(); ++row) {
      for (std::size_t i = 0; i < members.size(); ++i) {
        const Json& column = object.items[members[i]];
        (values[i] = row < column.items.size() ? column.items[row] : Json()).key = column.key;
      }
      visit({.kind = Json::Kind::Object, .items = values});
    }
  };
  // Numbered objects with named values are rows, so a number in --column does not mean one of them.
  const auto isNumbered = [](const Json& value) { return parseNumber<std::uint64_t>(value.key).has_value(); };
  const Json& first = object.items[members[0]];
  if (isNumbered(first) && first.is(Json::Kind::Object) && std::ranges::none_of(first.items, isNumbered))
    return {};
  const RowPlan plan = chooseValues(forEachRow, options);
  if (!plan.puzzle || plan.rival || !plan.puzzle->holdsGrids() || plan.puzzle->path.size() > 1) return {};
  const ValueTally& puzzles = *plan.puzzle;
  const bool isNamed = plan.namesPuzzle();
  const bool isOnlyGrids = plan.others.empty() && !(plan.solution && plan.solution->holdsGrids());
  if (!isNamed &&
      (puzzles.open > 0 ? puzzles.open <= puzzles.complete + puzzles.others
                        : !isOnlyGrids || puzzles.others > 0 || puzzles.role == ColumnRole::Solution))
    return {};

  const std::span<const Json> rows = firstRows(object.items[members[puzzles.position]]);
  ParallelMembers kept{{}, members[puzzles.position]};
  for (std::size_t i = 0; i < members.size(); ++i) {
    const std::span<const Json> entries = firstRows(object.items[members[i]]);
    std::size_t otherPuzzles = 0;
    for (std::size_t row = 0; row < std::min(rows.size(), entries.size()); ++row) {
      const bool isRecord =
          entries[row].is(Json::Kind::Object) && holdsGrids(entries[row], options.notation) && !isNamed;
      if (isRecord ||
          holdsOtherPuzzles(entries[row], options.notation, scanValue(rows[row], options.notation)))
        ++otherPuzzles;
    }
    const bool isVacant = std::ranges::all_of(entries, &Json::isVacant);
    const bool isUnrelated =
        isNamed ? !plan.hasAskedPuzzle && 2 * otherPuzzles > entries.size() : otherPuzzles > 0 || isVacant;
    const std::string_view name = object.items[members[i]].key;
    if (!isUnrelated || (plan.hasAskedSolution && plan.solution && i == plan.solution->position) ||
        roleOfColumn(name) == ColumnRole::Solution || isRulesKey(name))
      kept.indexes.push_back(members[i]);
  }
  return kept;
}

}  // namespace

std::vector<std::string> findStatedNames(const Json& object) {
  const Json* names = object.find("columns");
  const Json* rows = object.find("data");
  if (names == nullptr || rows == nullptr || !names->is(Json::Kind::Array) || rows->items.empty() ||
      !rows->items[0].is(Json::Kind::Array) || rows->items[0].items.size() != names->items.size())
    return {};
  std::vector<std::string> stated;
  for (const Json& name : names->items) stated.push_back(name.toText());
  return stated;
}

std::vector<ParallelMembers> findParallelMembers(const Json& object, const ReadOptions& options,
                                                 std::span<const std::size_t> sizes) {
  if (object.items.size() > kMostJsonColumns || !object.is(Json::Kind::Object) ||
      !findStatedNames(object).empty())
    return {};
  std::map<std::pair<std::size_t, std::string_view>, std::vector<std::size_t>> alike;
  for (std::size_t index = 0; index < object.items.size(); ++index) {
    const Json& member = object.items[index];
    if (!couldBeColumn(member)) continue;
    const std::size_t size = sizes.empty() ? member.items.size() : sizes[index];
    std::vector<std::size_t>& members = alike[{size, member.items[0].key}];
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

bool holdsNamelessRows(const Json& list, const ReadOptions& options) {
  const std::span<const Json> rows = firstRows(list);
  const std::size_t width = rows.empty() || !list.is(Json::Kind::Array) ? 0 : rows[0].items.size();
  const auto holdsMore = [&](const Json& value) {
    return !scanValue(value, options.notation).looksLikeGrid() && holdsGrids(value, options.notation);
  };
  const auto isRow = [&](const Json& row) {
    return row.is(Json::Kind::Array) && row.items.size() == width &&
           std::ranges::none_of(row.items, holdsMore);
  };
  if (width < 2 || width > kMostJsonColumns || !std::ranges::all_of(rows, isRow)) return false;
  const RowPlan plan = chooseValues(sampleOf(rows), options);
  if (!plan.puzzle || plan.rival) return false;
  const auto saysMore = [&](const Json& row) {
    return std::ranges::any_of(row.items, [&](const Json& value) {
      return &value != &row.items[plan.puzzle->position] && !value.isVacant();
    });
  };
  // Otherwise they are lists of puzzles, or of complete grids.
  const bool hasFurtherPuzzles =
      std::ranges::any_of(plan.others, &ValueTally::open) || (plan.solution && plan.solution->open > 0);
  const bool hasOnePuzzle = plan.puzzle->open > 0 ? !hasFurtherPuzzles : !plan.solution;
  return (hasOnePuzzle || plan.hasAskedPuzzle || plan.hasAskedSolution) &&
         std::ranges::any_of(rows, saysMore);
}

}  // namespace sudoku
