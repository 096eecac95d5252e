#pragma once

#include <optional>

#include "engine/generator/puzzle_generator.hpp"
#include "engine/logic/difficulty_goal.hpp"
#include "pipeline/run/job.hpp"

namespace sudoku {

struct FilterConditions {
  bool unique = false;
  /// Unique, and no longer so without any one given.
  bool minimal = false;
  std::optional<Range> clues = {};
  std::optional<DifficultyGoal> difficulty = {};
  std::optional<Range> depth = {};
  std::optional<Range> guesses = {};

  bool needsUniqueness() const { return unique || minimal || difficulty || depth || guesses; }
};

/// Drops the records that miss a condition, testing the cheapest first.
class FilterJob final : public Job {
 public:
  explicit FilterJob(FilterConditions conditions)
      : Job({.needs = {.solution = conditions.depth || conditions.minimal,
                       .uniqueness = conditions.needsUniqueness()},
             .keepsColumns = true,
             .selects = true}),
        conditions_(conditions) {}

  Rest run(Batch& batch, JobContext& context) override;

 private:
  FilterConditions conditions_;
};

}  // namespace sudoku
