#pragma once

#include "pipeline/batch/facts.hpp"
#include "pipeline/run/job.hpp"

namespace sudoku {

class SolveJob final : public Job {
 public:
  /// If `unique`, a second solution makes a record fail.
  explicit SolveJob(bool unique)
      : Job({.results = {{&kSolutionField}}, .needs = {.uniqueness = unique}}), unique_(unique) {}

  void run(Batch& batch, Shift& /*shift*/) override {
    requireSolution(batch, unique_);
    for (Outcome& outcome : batch.outcomes)
      outcome.status = outcome.isLive() ? Status::Solved : outcome.status;
  }

 private:
  bool unique_;
};

}  // namespace sudoku
