#pragma once

#include <span>
#include <string>

#include "engine/generator/puzzle_generator.hpp"
#include "engine/rules/rule.hpp"

namespace sudoku {

/// The rules of a run of `generate`, some of which draw marks of their own for each puzzle.
class DrawnRules {
 public:
  /// `drawn` are names among `generatedRuleNames`.
  explicit DrawnRules(RuleSet named = {}, std::span<const std::string> drawn = {});

  /// Those that a grid must obey before anything is drawn on it.
  const RuleSet& ofGrids() const { return ofGrids_; }
  bool drawsMarks() const { return !drawing_.empty(); }
  bool leavesNoGivens() const;
  /// Those of all its rules, whatever their order was.
  std::string names() const;

  MarkedGrid operator()(const Grid& solution, Random random, std::optional<int> level = {}) const;

 private:
  RuleSet ofGrids_;
  std::vector<const Rule*> drawing_;
  int kinds_ = 0;
};

}  // namespace sudoku
