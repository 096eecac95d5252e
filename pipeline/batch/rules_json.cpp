#include "pipeline/batch/rules_json.hpp"

#include <fmt/ranges.h>

#include <algorithm>

#include "engine/rules/registry.hpp"

namespace sudoku {
namespace {

/// The most marks in one puzzle, and the most cages.
constexpr std::size_t kMostMarks = 1000;

Cage readCage(const Json& cage) {
  Cage read;
  for (const Cell cell : readCells(listAt(cage, "cells"))) {
    if (read.cells.contains(cell)) throw BadRules(fmt::format("a cage holds {} twice", cell.name()));
    read.cells.insert(cell);
  }
  // A misspelt sum would otherwise leave the cage without one.
  requireKnownKeys(cage, {"cells", "sum", "outlineC", "fontC"}, "a cage");
  if (const Json* sum = cage.find("sum");
      sum != nullptr && !(sum->is(Json::Kind::String) && sum->text.empty())) {
    read.sum = sum->toInt();
    if (!read.sum)
      throw BadRules(fmt::format("the cage sum {} is not a whole number", excerpt(sum->toJson())));
  }
  checkCage(read);
  return read;
}

const Rule& ruleNamed(const Json& name) {
  const Rule* rule = findRule(name.text);
  if (rule != nullptr) return *rule;
  throw BadRules(
      fmt::format("the rule {} is not supported", excerpt(name.text.empty() ? name.toJson() : name.text)));
}

void readName(const Json& name, RuleSet& rules) {
  const Rule& rule = ruleNamed(name);
  const RuleForm& form = rule.form();
  if (form.isOnlyName()) return addRuleName(rules, form.name);
  if (form.member.empty())
    throw BadRules(fmt::format(R"(the rule {0} needs cells, as in {{"rule": "{0}", "cells": ["r1c1", ...]}})",
                               form.name));
  if (rule.marksIn(rules).empty())
    throw BadRules(fmt::format("the rule {} needs \"{}\"", form.name, form.member));
}

void readMark(const Json& entry, RuleSet& rules) {
  const Json* name = entry.find("rule");
  if (name == nullptr) throw BadRules(fmt::format(R"({} in "rules" has no "rule")", excerpt(entry.toJson())));
  const Rule& rule = ruleNamed(*name);
  requireKnownKeys(entry, {"rule", "cells", "values"}, "the rule " + rule.name());
  Mark mark{rule.name()};
  try {
    mark.cells = readCells(listAt(entry, "cells"));
    mark.values = readNumbers(listAt(entry, "values"));
  } catch (const BadRules& error) {
    throw BadRules(fmt::format("in the rule {}, {}", rule.name(), error.what()));
  }
  if (rule.form().cells.most == 0 && mark.cells.empty() && mark.values.empty()) return readName(*name, rules);
  addMark(rules, rule, std::move(mark));
}

void appendCells(Buffer& out, const auto& cells) {
  append(out, R"("cells":[)");
  for (const Cell cell : cells) append(out, '"' + cell.name() + "\",");
  out[out.size() - 1] = ']';
}

}  // namespace

std::vector<Cell> readCells(std::span<const Json> names) {
  std::vector<Cell> cells;
  for (const Json& name : names) cells.push_back(readCell(name));
  return cells;
}

Cell readCell(const Json& value) {
  const std::string name = toLower(value.text);
  const auto isCoordinate = [&](std::size_t at) { return name[at] >= '1' && name[at] <= '9'; };
  if (name.size() == 4 && name[0] == 'r' && isCoordinate(1) && name[2] == 'c' && isCoordinate(3))
    return {name[1] - '1', name[3] - '1'};
  throw BadRules(fmt::format("{} is not a cell from r1c1 to r9c9",
                             excerpt(value.is(Json::Kind::String) ? value.text : value.toJson())));
}

std::span<const Json> itemsOf(const Json& list) {
  if (list.isCut())
    throw BadRules(fmt::format("{} holds more values than the limit of {}", excerpt(list.key),
                               withCommas(kMostJsonValues)));
  return list.items;
}

std::span<const Json> listAt(const Json& object, std::string_view key) {
  const Json* list = object.find(key);
  if (list != nullptr && !list->is(Json::Kind::Array))
    throw BadRules(fmt::format("\"{}\" must be a list", key));
  return list != nullptr ? itemsOf(*list) : std::span<const Json>();
}

std::vector<int> readNumbers(std::span<const Json> items) {
  std::vector<int> numbers;
  for (const Json& item : items) {
    const std::optional<int> number = item.toInt();
    if (!number) throw BadRules(fmt::format("{} is not a whole number", excerpt(item.toJson())));
    numbers.push_back(*number);
  }
  return numbers;
}

void requireKnownKeys(const Json& object, std::initializer_list<std::string_view> known,
                      std::string_view what) {
  for (const Json& member : object.items) {
    if (std::ranges::count(known, member.key) == 0)
      throw BadRules(fmt::format("{} in {} is not supported", excerpt(member.key), what));
    if (std::ranges::count(object.items, member.key, &Json::key) > 1)
      throw BadRules(fmt::format("{} appears twice in {}", excerpt(member.key), what));
  }
}

void addMark(RuleSet& rules, const Rule& rule, Mark mark) {
  try {
    requireSense(rule, mark);
  } catch (const std::invalid_argument& error) {
    throw BadRules(error.what());
  }
  rule.addTo(rules, std::move(mark));
  if (std::max(rules.marks.size(), rules.cages.size()) > kMostMarks)
    throw BadRules(fmt::format("more {} than the limit of {}",
                               rules.cages.size() > kMostMarks ? "cages" : "rules with cells", kMostMarks));
}

void checkCage(const Cage& cage) {
  if (cage.cells.empty()) throw BadRules("a cage has no cells");
  const std::string name = "the cage at " + cage.cells.first().name();
  if (cage.cells.size() > 9)
    throw BadRules(fmt::format("{} has {} cells, but its digits must differ, so it can have at most 9", name,
                               cage.cells.size()));
  if (cage.sum && (*cage.sum < 1 || *cage.sum > kLargestSum))
    throw BadRules(fmt::format("{} has the sum {}, expected 1 to {}", name, *cage.sum, kLargestSum));
}

Regions regionsFromLabels(std::string_view labels) {
  if (labels.size() != kCellCount)
    throw BadRules(
        fmt::format("\"regions\" must be a string with one character for each of the 81 cells, but has {}",
                    labels.size()));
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

bool statesRules(const Json& member) {
  if (member.key.size() < 5 || member.key.size() > 7 || !isRulesKey(toLower(member.key))) return false;
  if (toLower(member.key) != "rules") return true;
  const auto isSentence = [](const Json& item) {
    return item.is(Json::Kind::String) && std::ranges::count(item.text, ' ') >= 3;
  };
  // A rule's name, or a list in a string, is a rule in the wrong form.
  if (member.is(Json::Kind::String)) return findRule(member.text) != nullptr || member.text.starts_with('[');
  return member.items.empty() || !std::ranges::all_of(member.items, isSentence);
}

RuleSet readRules(const Json& record) {
  RuleSet rules;
  for (const Json& member : record.items) {
    if (statesRules(member) &&
        (!isRulesKey(member.key) || std::ranges::count(record.items, member.key, &Json::key) > 1)) {
      throw BadRules(fmt::format("the key {} must be in lower case, and appear once", excerpt(member.key)));
    }
  }
  if (const Json* regions = record.find("regions")) rules.regions = regionsFromLabels(regions->text);
  if (listAt(record, "cages").size() > kMostMarks)
    throw BadRules(fmt::format("more cages than the limit of {}", kMostMarks));
  for (const Json& cage : listAt(record, "cages")) rules.cages.push_back(readCage(cage));

  if (const Json* listed = record.find("rules"); listed == nullptr || !statesRules(*listed)) return rules;
  for (const Json& entry : listAt(record, "rules"))
    entry.is(Json::Kind::Object) ? readMark(entry, rules) : readName(entry, rules);
  return rules;
}

void appendRules(Buffer& out, const RuleSet& rules) {
  if (!rules.names.empty() || !rules.marks.empty()) {
    append(out, R"("rules":[)");
    for (const std::string& name : rules.names) append(out, '"' + name + "\",");
    for (const Mark& mark : rules.marks) {
      append(out, R"({"rule":")" + mark.rule + "\",");
      appendCells(out, mark.cells);
      append(out,
             mark.values.empty() ? "}," : fmt::format(R"(,"values":[{}]}},)", fmt::join(mark.values, ",")));
    }
    out[out.size() - 1] = ']';
    out.push_back(',');
  }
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
    appendCells(out, cage.cells);
    append(out, &cage == &rules.cages.back() ? "}]," : "}");
  }
}

}  // namespace sudoku
