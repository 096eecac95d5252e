#pragma once

#include "pipeline/run/job.hpp"

namespace sudoku {

/// Finds the rules that the givens break, and verifies the solution that the input states, if any.
class CheckJob final : public Job {
 public:
  CheckJob() : Job({.results = {{&kReportField, "verdict"}}, .needsStatedSolution = true}) {}

  void run(Batch& batch, Shift& shift) override;
};

}  // namespace sudoku
