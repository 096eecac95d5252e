#pragma once

#include <optional>

#include "engine/logic/house_map.hpp"
#include "engine/solver/rule_solver.hpp"
#include "sudoku/rules.hpp"

namespace sudoku {

/// A rule set, and what is built from it when first needed.
class CompiledRules {
 public:
  explicit CompiledRules(RuleSet rules) : rules_(std::move(rules)), engine_(makeEngine(rules_)) {}

  const RuleSet& rules() const { return rules_; }
  const ValidationEngine& engine() const { return engine_; }
  const RuleSolver& solver() { return solver_ ? *solver_ : solver_.emplace(engine_); }

  const HouseMap& houseMap() { return houseMap_ ? *houseMap_ : houseMap_.emplace(solver().constraints()); }

 private:
  RuleSet rules_;
  ValidationEngine engine_;
  std::optional<RuleSolver> solver_;
  std::optional<HouseMap> houseMap_;
};

/// Neighbouring records mostly share their rules, so each thread keeps the last ones. The result is valid
/// until its next call. Null stands for classic Sudoku.
inline CompiledRules& compile(const RuleSet* rules) {
  thread_local std::optional<CompiledRules> last;
  static const RuleSet kClassic;
  const RuleSet& wanted = rules != nullptr ? *rules : kClassic;
  return last && last->rules() == wanted ? *last : last.emplace(wanted);
}

}  // namespace sudoku
