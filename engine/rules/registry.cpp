#include "engine/rules/registry.hpp"

#include <algorithm>
#include <stdexcept>

#include "engine/constraints/classic.hpp"

namespace sudoku {
namespace {

class MarkValidator final : public DeclaringValidator {
 public:
  explicit MarkValidator(RuleInUse used) : rule_(*used.rule), marks_(std::move(used.marks)) {}

  std::string_view name() const override {
    return rule_.form().conflictName.empty() ? rule_.form().name : rule_.form().conflictName;
  }

  CellSet findConflicts(const Grid& grid) const override {
    CellSet conflicts;
    for (const Mark& mark : marks_) conflicts |= rule_.findConflicts(mark, grid);
    return conflicts;
  }

  bool declare(Constraints& constraints) const override {
    return std::ranges::all_of(marks_, [&](const Mark& mark) {
      constraints.startMark({&rule_, &mark, !rule_.form().isOnlyName()});
      return rule_.declare(mark, constraints);
    });
  }

 private:
  const Rule& rule_;
  MarkList marks_;
};

void requireSense(const RuleSet& rules) {
  CellSet covered;
  for (const CellSet region : rules.regions.value_or(kBoxes))
    covered |= region.size() == 9 ? region : CellSet();
  if (covered != CellSet::all())
    throw std::invalid_argument("the regions must have nine cells each, and cover the grid");
  for (const Cage& cage : rules.cages) {
    if (cage.cells.empty() || cage.cells.size() > 9 || !Range{1, kLargestSum}.contains(cage.sum.value_or(1)))
      throw std::invalid_argument("a cage must have one to nine cells, and a sum from 1 to 999 if any");
  }
  for (const Mark& mark : rules.marks) {
    const Rule* rule = findRule(mark.rule);
    if (rule == nullptr || rule->form().cells.most == 0 || !rule->form().member.empty())
      throw std::invalid_argument("no rule '" + mark.rule + "' takes marks");
    requireSense(*rule, mark);
  }
}

}  // namespace

const Rule* findRule(std::string_view name) {
  const auto rules = allRules();
  const auto found = std::ranges::find(rules, name, [](const auto& rule) { return rule->form().name; });
  return found == rules.end() ? nullptr : found->get();
}

std::string listNamedRules() {
  std::vector<std::string> names;
  for (const auto& rule : allRules()) {
    if (rule->form().isOnlyName()) names.push_back(rule->name());
  }
  return joinNames(names, std::identity());
}

std::vector<std::string_view> generatedRuleNames() {
  std::vector<std::string_view> names;
  for (const auto& rule : allRules()) {
    const std::string_view name = rule->form().generatedAs;
    if (!name.empty() && !rule->form().isOnlyName() && std::ranges::count(names, name) == 0)
      names.push_back(name);
  }
  return names;
}

void requireSense(const Rule& rule, const Mark& mark) {
  const std::string nonsense = rule.findNonsense(mark);
  if (nonsense.empty()) return;
  const bool hasPlace = !mark.cells.empty() && mark.cells[0].index() < kCellCount;
  throw std::invalid_argument("the rule " + rule.name() + (hasPlace ? " at " + mark.cells[0].name() : "") +
                              " " + nonsense);
}

std::vector<RuleInUse> findRulesInUse(const RuleSet& rules) {
  std::vector<RuleInUse> used;
  if (rules.isClassic()) return used;
  requireSense(rules);
  for (const std::string& name : rules.names) {
    const Rule* rule = findRule(name);
    if (rule == nullptr || !rule->form().isOnlyName())
      throw std::invalid_argument("unknown rule '" + name + "'");
    used.push_back({rule, rule->marksIn(rules)});
  }
  for (const auto& rule : allRules()) {
    if (rule->form().isOnlyName()) continue;
    if (MarkList marks = rule->marksIn(rules); !marks.empty()) used.push_back({rule.get(), std::move(marks)});
  }
  return used;
}

std::vector<std::string> titlesOf(std::span<const RuleInUse> used) {
  std::vector<std::string> titles;
  for (const RuleInUse& each : used) {
    const std::string title = each.rule->title();
    const auto saysMore = [&](const RuleInUse& other) {
      return other.rule->title().starts_with(title + " (");
    };
    if (std::ranges::count(titles, title) == 0 && std::ranges::none_of(used, saysMore))
      titles.push_back(title);
  }
  return titles;
}

std::string describeExtraRules(const RuleSet& rules) {
  return joinNames(findRulesInUse(rules), [](const RuleInUse& used) { return used.rule->name(); });
}

ValidationEngine makeEngine(const RuleSet& rules) {
  std::vector<RuleInUse> all = findRulesInUse(rules);
  // The regions stand where the boxes would.
  std::ranges::stable_partition(all,
                                [](const RuleInUse& used) { return used.rule->form().member == "regions"; });
  ValidationEngine engine = makeClassicEngine(rules.regions ? Boxes::LeftOut : Boxes::Included);
  for (RuleInUse& used : all) engine.add(std::make_unique<MarkValidator>(std::move(used)));
  return engine;
}

}  // namespace sudoku
