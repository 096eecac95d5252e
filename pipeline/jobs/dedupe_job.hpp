#pragma once

#include "pipeline/jobs/fingerprint_set.hpp"
#include "pipeline/run/job.hpp"

namespace sudoku {

/// Drops each record that is like one that it has seen before, also in an earlier run.
class DedupeJob final : public Job {
 public:
  /// If `exact`, only the same cells and rules are alike, and otherwise all equivalent puzzles.
  explicit DedupeJob(bool exact) : Job({.keepsColumns = true, .selects = true}), exact_(exact) {}

  Rest run(Batch& batch, JobContext& context) override;

 private:
  bool exact_;
  FingerprintSet seen_;
};

}  // namespace sudoku
