#pragma once

#include "pipeline/run/job.hpp"

namespace sudoku {

/// A producer has done the work. All that is left is not to write the record on which it gave up.
class GenerateJob final : public Job {
 public:
  using Job::Job;

  void run(Batch& batch, Shift& /*shift*/) override {
    if (!batch.hasPuzzle(batch.size() - 1)) batch.outcomes.back().dropped = true;
  }
};

}  // namespace sudoku
