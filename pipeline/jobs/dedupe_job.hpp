#pragma once

#include "pipeline/jobs/fingerprint_set.hpp"
#include "pipeline/run/job.hpp"

namespace sudoku {

/// Drops each record that is like an earlier one, or like one of the known records.
class DedupeJob final : public Job {
 public:
  /// If `exact`, only the same cells and rules are alike, and otherwise all equivalent puzzles. With
  /// `keepsCommon` it keeps the records that are like a known one instead.
  explicit DedupeJob(bool exact, bool keepsCommon = false)
      : Job({.keepsColumns = true, .selects = true, .replays = !keepsCommon}),
        exact_(exact),
        keepsCommon_(keepsCommon) {}

  /// The job that makes its records known to this one. Its runs must come first.
  std::unique_ptr<Job> makeLearner();

  Rest run(Batch& batch, JobContext& context) override;
  void replay(Batch& batch, JobContext& context) override { run(batch, context); }
  void count(const Batch& batch, JobCounts& counts) const override;
  JobSummary summary(const Tally& total) const override;

 private:
  std::vector<Fingerprint> fingerprintsOf(Batch& batch) const;

  bool exact_;
  bool keepsCommon_;
  FingerprintSet seen_;
  std::optional<FingerprintSet> known_;
};

}  // namespace sudoku
