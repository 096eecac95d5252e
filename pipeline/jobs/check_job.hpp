#pragma once

#include "pipeline/jobs/job.hpp"

namespace sudoku {

/// Finds the rules that the givens break, and verifies the solution that the input states, if any.
class CheckJob final : public Job {
 public:
  CheckJob() : Job({.results = {{Field::Kind::Report, "verdict"}}, .needsStatedSolution = true}) {}

  void run(Batch& batch, const Analysis& analysis) const override;
};

}  // namespace sudoku
