#pragma once

#include <memory>
#include <optional>

#include "engine/logic/position/house_map.hpp"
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

/// Neighbouring puzzles mostly share their rules, so it keeps the last ones.
class RuleCompiler {
 public:
  /// Null stands for classic Sudoku.
  std::shared_ptr<CompiledRules> operator()(const RuleSet* rules) {
    if (!last_ || (rules != nullptr ? last_->rules() != *rules : !last_->rules().isClassic()))
      last_ = std::make_shared<CompiledRules>(rules != nullptr ? *rules : RuleSet());
    return last_;
  }

  /// For a search that changes the pencil marks.
  std::shared_ptr<CompiledRules> withoutPencilMarks(RuleSet rules) {
    rules.pencilMarks.reset();
    return (*this)(&rules);
  }

 private:
  std::shared_ptr<CompiledRules> last_;
};

}  // namespace sudoku
