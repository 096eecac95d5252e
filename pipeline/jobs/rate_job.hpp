#pragma once

#include "pipeline/jobs/job.hpp"

namespace sudoku {

class RateJob final : public Job {
 public:
  RateJob() : Job({.results = {computedField(Field::Kind::Rating)}, .chunks = kSlowJobChunks}) {}

  void run(Batch& batch, const Analysis& analysis) const override { analysis.assess(batch); }
};

}  // namespace sudoku
