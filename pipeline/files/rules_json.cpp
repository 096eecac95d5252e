#include "pipeline/files/rules_json.hpp"

#include <algorithm>

#include "engine/core/tables.hpp"
#include "engine/rules/registry.hpp"

namespace sudoku {
namespace {

constexpr std::size_t kMostCages = 1000;

Cell readCell(const Json& value) {
  const std::string name = toLower(value.text);
  const auto isCoordinate = [&](std::size_t at) { return name[at] >= '1' && name[at] <= '9'; };
  if (name.size() == 4 && name[0] == 'r' && isCoordinate(1) && name[2] == 'c' && isCoordinate(3))
    return {name[1] - '1', name[3] - '1'};
  throw BadRules(fmt::format("{} is not a cell from r1c1 to r9c9",
                             excerpt(value.is(Json::Kind::String) ? value.text : value.toJson())));
}

/// The items of the member `key`, which must be a list if it is there.
std::span<const Json> listAt(const Json& object, std::string_view key) {
  const Json* list = object.find(key);
  if (list != nullptr && !list->is(Json::Kind::Array))
    throw BadRules(fmt::format("\"{}\" must be a list", key));
  return list != nullptr ? list->items : std::span<const Json>();
}

}  // namespace

void checkCage(const Cage& cage) {
  if (cage.cells.empty()) throw BadRules("a cage has no cells");
  const std::string name = "the cage at " + cage.cells.first().name();
  if (cage.cells.size() > 9)
    throw BadRules(fmt::format("{} has {} cells, but only 9 can differ", name, cage.cells.size()));
  if (cage.sum && (*cage.sum < 1 || *cage.sum > kLargestCageSum))
    throw BadRules(fmt::format("{} has the sum {}", name, *cage.sum));
}

Cage readCage(const Json& cage, std::string_view sumKey) {
  Cage read;
  for (const Json& name : listAt(cage, "cells")) {
    const Cell cell = readCell(name);
    if (read.cells.contains(cell)) throw BadRules(fmt::format("a cage holds {} twice", cell.name()));
    read.cells.insert(cell);
  }
  for (const Json& member : cage.items) {
    // A misspelt sum would otherwise leave the cage without one.
    const bool isKnown =
        member.key == "cells" || member.key == sumKey || member.key == "outlineC" || member.key == "fontC";
    if (!isKnown) throw BadRules(fmt::format("{} in a cage is not supported", excerpt(member.key)));
  }
  if (const Json* sum = cage.find(sumKey);
      sum != nullptr && !(sum->is(Json::Kind::String) && sum->text.empty())) {
    read.sum = sum->toInt();
    if (!read.sum)
      throw BadRules(fmt::format("the cage sum {} is not a whole number", excerpt(sum->toJson())));
  }
  checkCage(read);
  return read;
}

Regions regionsFromLabels(std::string_view labels) {
  if (labels.size() != kCellCount)
    throw BadRules(fmt::format("\"regions\" must be a string of 81 labels, not of {}", labels.size()));
  Regions regions;
  CellSet rest = CellSet::all();
  for (CellSet& region : regions) {
    const char label = labels[rest.first().index()];
    region = CellSet::where([&](Cell cell) { return labels[cell.index()] == label; });
    if (region.size() != 9)
      throw BadRules(
          fmt::format("the region at {} has {} cells, expected 9", rest.first().name(), region.size()));
    rest -= region;
  }
  return regions;
}

RuleSet readRules(const Json& record) {
  RuleSet rules;
  for (const Json& member : record.items) {
    if (isRulesKey(toLower(member.key)) &&
        (!isRulesKey(member.key) || std::ranges::count(record.items, member.key, &Json::key) > 1)) {
      throw BadRules(fmt::format("the key {} must be in lower case, and appear once", excerpt(member.key)));
    }
  }
  if (const Json* regions = record.find("regions")) rules.regions = regionsFromLabels(regions->text);
  if (listAt(record, "cages").size() > kMostCages)
    throw BadRules(fmt::format("more cages than the limit of {}", kMostCages));
  for (const Json& cage : listAt(record, "cages")) rules.cages.push_back(readCage(cage, "sum"));

  for (const Json& name : listAt(record, "rules")) {
    if (name.text == "killer" || name.text == "jigsaw") {
      const bool isKiller = name.text == "killer";
      if (isKiller ? rules.cages.empty() : !rules.regions)
        throw BadRules(fmt::format("the rule {} needs \"{}\"", name.text, isKiller ? "cages" : "regions"));
    } else if (findNamedRule(name.text) != nullptr) {
      addRuleName(rules, name.text);
    } else {
      throw BadRules(fmt::format("the rule {} is not supported",
                                 excerpt(name.text.empty() ? name.toJson() : name.text)));
    }
  }
  return rules;
}

void appendRules(Buffer& out, const RuleSet& rules) {
  if (!rules.names.empty()) append(out, fmt::format(R"("rules":["{}"],)", fmt::join(rules.names, R"(",")")));
  if (rules.regions) {
    std::string labels(kCellCount, '0');
    for (int region = 0; region < 9; ++region) {
      for (const Cell cell : (*rules.regions)[region]) labels[cell.index()] = static_cast<char>('1' + region);
    }
    append(out, fmt::format(R"("regions":"{}",)", labels));
  }
  for (const Cage& cage : rules.cages) {
    append(out, &cage == &rules.cages.front() ? R"("cages":[{)" : ",{");
    if (cage.sum) append(out, fmt::format(R"("sum":{},)", *cage.sum));
    for (const Cell cell : cage.cells)
      append(out, (cell == cage.cells.first() ? R"("cells":[")" : R"(",")") + cell.name());
    append(out, &cage == &rules.cages.back() ? R"("]}],)" : R"("]})");
  }
}

}  // namespace sudoku
