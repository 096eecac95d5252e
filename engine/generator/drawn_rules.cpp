#include "engine/generator/drawn_rules.hpp"

#include <algorithm>
#include <set>

#include "engine/rules/mark_layout.hpp"
#include "engine/rules/registry.hpp"

namespace sudoku {

DrawnRules::DrawnRules(RuleSet named, std::span<const std::string> drawn) : ofGrids_(std::move(named)) {
  std::set<std::string_view> kinds;
  for (const auto& rule : allRules()) {
    const RuleForm& form = rule->form();
    if (std::ranges::count(drawn, form.generatedAs) == 0) continue;
    // A name such as all-dots is met by drawing every dot, so the grid need not.
    if (form.isOnlyName() && std::erase(ofGrids_.names, form.name) == 0) continue;
    drawing_.push_back(rule.get());
    kinds.insert(form.generatedAs);
  }
  kinds_ = static_cast<int>(kinds.size());
}

std::string DrawnRules::names() const {
  std::string all;
  for (const auto& rule : allRules()) {
    if (std::ranges::count(drawing_, rule.get()) != 0 || hasRuleName(ofGrids_, rule->form().name))
      all += rule->name() + ',';
  }
  return all;
}

bool DrawnRules::leavesNoGivens() const {
  return std::ranges::any_of(drawing_, [](const Rule* rule) { return rule->form().leavesNoGivens; });
}

MarkedGrid DrawnRules::operator()(const Grid& solution, Random random, std::optional<int> level) const {
  MarkLayout layout(solution, ofGrids_, random, kinds_);
  layout.level = level;
  for (const Rule* rule : drawing_) rule->generate(layout);
  std::ranges::sort(layout.rules.marks);
  return {layout.solution, std::move(layout.rules), !leavesNoGivens(), layout.guesses};
}

}  // namespace sudoku
