#pragma once

#include <optional>

#include "engine/generator/puzzle_generator.hpp"
#include "pipeline/jobs/job.hpp"

namespace sudoku {

struct FilterConditions {
  bool unique = false;
  /// Unique, and no longer so without any one given.
  bool minimal = false;
  std::optional<Range> clues = {};
  std::optional<DifficultyGoal> difficulty = {};
};

/// Drops the records that miss a condition, testing the cheapest first.
class FilterJob final : public Job {
 public:
  explicit FilterJob(FilterConditions conditions)
      : Job({.keepsColumns = true,
             .selects = true,
             .chunks = conditions.difficulty ? kSlowJobChunks : ChunkBounds{}}),
        conditions_(conditions) {}

  void run(Batch& batch, const Analysis& analysis) const override;

 private:
  FilterConditions conditions_;
};

}  // namespace sudoku
