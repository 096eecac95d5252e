#pragma once

#include <memory>
#include <span>
#include <string>
#include <string_view>

#include "engine/rules/rule.hpp"

namespace sudoku {

/// In the order in which `generate` draws them.
std::span<const std::unique_ptr<const Rule>> allRules();

/// Null if there is no such rule.
const Rule* findRule(std::string_view name);

/// Those that a name switches on: "diagonal, windoku, ..."
std::string listNamedRules();
/// The names for which `generate` draws marks.
std::vector<std::string_view> generatedRuleNames();

/// Throws `std::invalid_argument` with what is wrong and where: "the rule x at r1c1 has 3 cells, but takes
/// 2".
void requireSense(const Rule& rule, const Mark& mark);

/// A rule of some puzzle, with all its marks there.
struct RuleInUse {
  const Rule* rule;
  MarkList marks;
};
/// The names in their own order, and then the others. Throws `std::invalid_argument` for nonsense.
std::vector<RuleInUse> findRulesInUse(const RuleSet& rules);

/// The titles of those rules, each once: "Kropki (all dots)", "Thermo".
std::vector<std::string> titlesOf(std::span<const RuleInUse> used);

/// What `rules` adds to classic Sudoku, in words: "diagonal, killer".
std::string describeExtraRules(const RuleSet& rules);

}  // namespace sudoku
