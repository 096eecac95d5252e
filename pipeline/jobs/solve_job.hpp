#pragma once

#include "pipeline/batch/facts.hpp"
#include "pipeline/run/job.hpp"

namespace sudoku {

class SolveJob final : public Job {
 public:
  /// If `unique`, a second solution makes a record fail.
  explicit SolveJob(bool unique)
      : Job({.results = {{&kSolutionField}}, .needs = {.uniqueness = unique}, .isQuick = true}),
        unique_(unique) {}

  Rest run(Batch& batch, JobContext& /*context*/) override {
    requireSolution(batch, unique_);
    for (Outcome& outcome : batch.outcomes)
      outcome.status = outcome.isLive() ? Status::Solved : outcome.status;
    return {};
  }

 private:
  bool unique_;
};

}  // namespace sudoku
