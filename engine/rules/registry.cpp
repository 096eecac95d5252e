#include "engine/rules/registry.hpp"

#include <algorithm>
#include <stdexcept>

#include "engine/rules/anti_king.hpp"
#include "engine/rules/anti_knight.hpp"
#include "engine/rules/classic.hpp"
#include "engine/rules/diagonal.hpp"
#include "engine/rules/jigsaw.hpp"
#include "engine/rules/killer/killer.hpp"
#include "engine/rules/windoku.hpp"

namespace sudoku {
namespace {

template <class Rule, auto... kArguments>
std::unique_ptr<Validator> make() {
  return std::make_unique<Rule>(kArguments...);
}

void appendListed(std::string& list, std::string_view item) {
  list.append(list.empty() ? "" : ", ").append(item);
}

void requireSense(const RuleSet& rules) {
  CellSet covered;
  for (const CellSet region : rules.regions.value_or(kBoxes))
    covered |= region.size() == 9 ? region : CellSet();
  if (covered != CellSet::all())
    throw std::invalid_argument("the regions must have nine cells each, and cover the grid");
  for (const Cage& cage : rules.cages) {
    if (cage.cells.empty() || cage.cells.size() > 9 || cage.sum.value_or(1) < 1 ||
        cage.sum.value_or(1) > kLargestCageSum)
      throw std::invalid_argument("a cage must have one to nine cells, and a sum from 1 to 999 if any");
  }
}

}  // namespace

std::span<const NamedRule> namedRules() {
  static const std::vector<NamedRule> kRules = {
      {"diagonal", make<DiagonalValidator>},
      {"diagonal-down", make<DiagonalValidator, DiagonalValidator::Which::Down>},
      {"diagonal-up", make<DiagonalValidator, DiagonalValidator::Which::Up>},
      {"windoku", make<WindokuValidator>},
      {"anti-knight", make<AntiKnightValidator>},
      {"anti-king", make<AntiKingValidator>},
  };
  return kRules;
}

const NamedRule* findNamedRule(std::string_view name) {
  const auto rules = namedRules();
  const auto found = std::ranges::find(rules, name, &NamedRule::name);
  return found == rules.end() ? nullptr : &*found;
}

std::string listNamedRules() {
  std::string list;
  for (const NamedRule& rule : namedRules()) appendListed(list, rule.name);
  return list;
}

void addRuleName(RuleSet& rules, std::string_view name) {
  if (std::ranges::find(rules.names, name) == rules.names.end()) rules.names.emplace_back(name);
}

std::string describeExtraRules(const RuleSet& rules) {
  std::string list;
  for (const std::string& name : rules.names) appendListed(list, name);
  if (rules.regions) appendListed(list, "jigsaw");
  if (!rules.cages.empty()) appendListed(list, "killer");
  return list;
}

ValidationEngine makeEngine(const RuleSet& rules) {
  requireSense(rules);
  ValidationEngine engine;
  engine.add(make<RowValidator>());
  engine.add(make<ColValidator>());
  engine.add(rules.regions ? std::make_unique<JigsawValidator>(*rules.regions) : make<BoxValidator>());
  for (const std::string& name : rules.names) {
    const NamedRule* rule = findNamedRule(name);
    if (rule == nullptr) throw std::invalid_argument("unknown rule '" + name + "'");
    engine.add(rule->make());
  }
  if (!rules.cages.empty()) engine.add(std::make_unique<KillerValidator>(rules.cages));
  return engine;
}

std::string describeConflicts(const Conflicts& conflicts) {
  std::string text;
  for (const Conflicts::BrokenRule& rule : conflicts.rules) {
    text.append(text.empty() ? "" : "; ").append(rule.name);
    for (const Cell cell : rule.cells) text.append(" ").append(cell.name());
  }
  return text;
}

}  // namespace sudoku
