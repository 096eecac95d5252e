#include "pipeline/files/read/json/collection.hpp"

#include <algorithm>

#include "pipeline/files/read/cell_text.hpp"
#include "pipeline/files/read/rule_hints.hpp"

namespace sudoku {
namespace {

using Company = JsonSetting::Company;

bool isInTable(std::span<const ParallelMembers> tables, std::size_t member) {
  return std::ranges::any_of(tables, [&](const ParallelMembers& table) { return table.contains(member); });
}

bool holdsRules(const Json& value, const Notation& notation) {
  return (isRulesKey(value.key) && !holdsGrids(value, notation)) ||
         std::ranges::any_of(value.items, [&](const Json& item) { return holdsRules(item, notation); });
}

bool namesGroup(std::string_view key) {
  return key.empty() || std::ranges::any_of(key, isDigit) || roleOfColumn(key) != ColumnRole::Other ||
         isOneOf(toLower(key), {"beginner", "easy", "medium", "normal", "hard", "expert", "master", "evil",
                                "extreme", "diabolical", "train", "test"});
}

/// Whether two members of an object hold one puzzle, once with more cells filled in.
bool holdsOnePuzzleTwice(const JsonRecord& record, const Notation& notation) {
  if (record.puzzleMember == nullptr) return false;
  const ScannedText first = scanGrid(*record.puzzleMember, notation);
  return first.isPuzzle() && std::ranges::all_of(record.value->items, [&](const Json& member) {
           const ScannedText other = scanGrid(member, notation);
           return &member == record.puzzleMember || !holdsGrids(member, notation) || other.isCompleteGrid() ||
                  (other.isPuzzle() && other.puzzle.clueCount() > first.puzzle.clueCount() &&
                   !holdsOtherPuzzles(member, notation, first));
         });
}

}  // namespace

bool JsonCollection::isOneRecord(const JsonRecord& record, JsonSetting setting) const {
  const Json& value = *record.value;
  const bool isObject = value.is(Json::Kind::Object);
  switch (record.form) {
    case JsonRecord::Form::None: return false;
    case JsonRecord::Form::Plain:
      if (isObject && isListLike(value) && !setting.isList) return false;
      return record.puzzle.kind != ScannedText::Kind::Nothing || setting.company == Company::Records ||
             holdsGrids(value, notation());
    case JsonRecord::Form::Crowded:
      return isObject && setting.isList && holdsOnePuzzleTwice(record, notation());
    case JsonRecord::Form::Wrapped: break;
  }
  // Under a key, and with nothing to say of the puzzle, it is a group of one.
  const auto saysMore = [&](const Json& member) { return &member != record.puzzleMember && member.isSet(); };
  return (value.key.empty() || setting.isList || std::ranges::any_of(value.items, saysMore)) &&
         findTables(value).empty();
}

bool JsonCollection::isLeftOut(const Json& entry) const {
  return roleOfColumn(entry.key) == ColumnRole::Solution && holdsGrids(entry, notation()) &&
         !holdsOtherPuzzles(entry, notation());
}

JsonSetting JsonCollection::settingOf(const Json& container) const {
  JsonSetting setting{isListLike(container)};
  bool hasRecords = false;
  for (const Json& entry : container.items) {
    if (!holdsGrids(entry, notation()) || isLeftOut(entry)) continue;
    const bool isRecord = isOneRecord(inspector_.inspect(entry), setting);
    hasRecords |= isRecord;
    if (!isRecord) setting.company = Company::Groups;
    if (setting.isList ? isRecord : !isRecord) break;
  }
  const bool isNamed = setting.isList && roleOfColumn(container.key) == ColumnRole::Puzzle;
  if (setting.company == Company::Groups ? setting.isList && hasRecords : hasRecords || isNamed)
    setting.company = Company::Records;
  return setting;
}

void JsonCollection::refuseSharedRules(const Json& object, std::span<const ParallelMembers> tables) {
  for (std::size_t index = 0; index < object.items.size(); ++index) {
    const Json& member = object.items[index];
    if (isRulesKey(member.key) && member.isSet() && !isInTable(tables, index))
      throw BadRules(formatMessage("{} stands outside the records; put it in each, or use --rules",
                                   excerpt(member.key)));
  }
}

void JsonCollection::visit(const Json& entry, JsonSetting setting, const std::string& key,
                           const Json* parent) const {
  if (isLeftOut(entry))
    return warn_(
        fmt::format("the grids under {} were left out: they pair up with no puzzles", excerpt(entry.key)));
  const JsonRecord record = inspector_.inspect(entry);
  if (resemblesRule(entry.key) && holdsGrids(entry, notation()) && !holdsRules(entry, notation()))
    warn_(describeUnreadRule("", "the key " + excerpt(entry.key)));
  if (isOneRecord(record, setting)) return take_(record, key);
  // The cells of a table's rows make grids only once they are joined.
  if (holdsGrids(entry, notation()) || statesColumnNames(entry) || !findTables(entry).empty() ||
      !findRowNames(entry, parent, inspector_.options()).empty())
    return visitGroup(entry, key, parent);
  visitOther(record, setting, key);
}

std::vector<ParallelMembers> JsonCollection::findTables(const Json& value) const {
  if (!value.is(Json::Kind::Object)) return {};
  std::vector<std::size_t> sizes;
  for (const Json& member : value.items) sizes.push_back(member.items.size());
  return findParallelMembers(value, sizes, inspector_.options());
}

void JsonCollection::visitGroup(const Json& group, const std::string& key, const Json* parent) const {
  std::vector<Json> row;
  std::vector<std::string> names = findRowNames(group, parent, inspector_.options());
  const std::vector<ParallelMembers> tables = findTables(group);
  refuseSharedRules(group, tables);
  const JsonSetting setting = names.empty() ? settingOf(group) : JsonSetting{true, Company::Records};

  for (std::size_t index = 0; index < group.items.size(); ++index) {
    const Json& entry = group.items[index];
    const auto table = std::ranges::find(tables, index, &ParallelMembers::puzzles);
    if (table != tables.end()) {
      for (std::size_t at = 0; at < entry.items.size(); ++at) {
        row.clear();
        for (const std::size_t column : table->indexes)
          row.emplace_back(group.items[column].items[at]).key = group.items[column].key;
        visitRow(row, joinKeys(key, entry.items[at].key));
      }
    } else if (!names.empty() && entry.is(Json::Kind::Array) && !entry.items.empty()) {
      while (names.size() < entry.items.size()) names.push_back(nameOfColumn(names.size()));
      row.assign(entry.items.begin(), entry.items.end());
      for (std::size_t column = 0; column < row.size(); ++column) row[column].key = names[column];
      visitRow(row, key);
    } else if (!isInTable(tables, index)) {
      visit(entry, setting, joinKeys(key, entry.key), &group);
    }
  }
}

void JsonCollection::visitRow(std::span<const Json> members, const std::string& key) const {
  const Json row{.kind = Json::Kind::Object, .offset = members[0].offset, .items = members};
  take_(inspector_.inspect(row), key);
}

/// For an entry without any grid.
void JsonCollection::visitOther(const JsonRecord& record, JsonSetting setting, const std::string& key) const {
  const Json& entry = *record.value;
  const bool isStub =
      entry.is(Json::Kind::String) && entry.text.size() > 12 && isAllCells(entry.text, notation());
  const bool keepsPlace = setting.company == Company::Records
                              ? setting.isList || entry.isVacant() || isStub
                              : setting.company == Company::Groups && setting.isList && entry.isVacant();
  if (keepsPlace) return take_(record, key);

  // A list whose entries have all been lost. Unless its name says otherwise, they may have been anything.
  const auto isLost = [&](const Json& item) {
    return item.isVacant() || inspector_.inspect(item).form == JsonRecord::Form::Plain;
  };
  const bool isAllLost =
      setting.company != Company::Nothing && entry.isSet() && std::ranges::all_of(entry.items, isLost);
  if (isListLike(entry) &&
      (roleOfColumn(entry.key) == ColumnRole::Puzzle || (isAllLost && namesGroup(entry.key)))) {
    for (const Json& item : entry.items) take_(inspector_.inspect(item), joinKeys(key, item.key));
  } else if (isListLike(entry) && isAllLost) {
    warn_(fmt::format("the list under {} has only empty entries, and was not taken for puzzles",
                      excerpt(entry.key)));
  } else {
    warnOfRuleHints(entry, warn_);
  }
}

}  // namespace sudoku
