#pragma once

#include "pipeline/jobs/compiled_rules.hpp"
#include "pipeline/jobs/job.hpp"

namespace sudoku {

class CountJob final : public Job {
 public:
  explicit CountJob(std::uint64_t limit)
      : Job({.results = {computedField(Field::Kind::Count)}, .countLimit = limit}) {}

  void run(Batch& batch, const Analysis& analysis) const override {
    analysis.search(batch, traits().countLimit);
    // No solution is a result here, not a failure.
    batch.solutionsSettled = true;
    for (std::size_t index = 0; index < batch.size(); ++index) {
      if (!analysis.writes(Field::Kind::Solution) || !batch.records[index].isLive() ||
          batch.searches[index].count != 0)
        continue;
      batch.records[index].hasConflict =
          !compile(batch.rulesOf(index)).engine().runAll(batch.puzzles[index]).empty();
    }
  }
};

}  // namespace sudoku
