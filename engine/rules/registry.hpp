#pragma once

#include <memory>
#include <span>
#include <string>
#include <string_view>

#include "sudoku/rules.hpp"

namespace sudoku {

/// A sum above 45 only makes a puzzle unsolvable; one above this is nonsense.
inline constexpr int kLargestCageSum = 999;

/// A rule that a name switches on.
struct NamedRule {
  std::string_view name;
  std::unique_ptr<Validator> (*make)();
};

std::span<const NamedRule> namedRules();

/// Null if there is no such rule.
const NamedRule* findNamedRule(std::string_view name);

/// "diagonal, windoku, ..."
std::string listNamedRules();

/// Adds a name unless it is there.
void addRuleName(RuleSet& rules, std::string_view name);

/// What `rules` adds to classic Sudoku, in words: "diagonal, killer".
std::string describeExtraRules(const RuleSet& rules);

/// What is broken, in words: "row r1c1 r1c2; box r1c1 r1c2".
std::string describeConflicts(const Conflicts& conflicts);

}  // namespace sudoku
