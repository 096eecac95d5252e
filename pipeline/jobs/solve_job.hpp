#pragma once

#include "pipeline/jobs/job.hpp"

namespace sudoku {

class SolveJob final : public Job {
 public:
  /// If `unique`, a second solution makes a record fail.
  explicit SolveJob(bool unique)
      : Job({.results = {computedField(Field::Kind::Solution)}}), unique_(unique) {}

  void run(Batch& batch, const Analysis& analysis) const override {
    analysis.requireSolution(batch, unique_);
    batch.solutionsSettled = true;
    for (Record& record : batch.records) record.status = record.isLive() ? Status::Solved : record.status;
  }

 private:
  bool unique_;
};

}  // namespace sudoku
