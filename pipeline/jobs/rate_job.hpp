#pragma once

#include "pipeline/batch/facts.hpp"
#include "pipeline/run/job.hpp"

namespace sudoku {

class RateJob final : public Job {
 public:
  RateJob() : Job({.results = {{&kRatingField}}, .needs = {.uniqueness = true}}) {}

  void run(Batch& batch, Shift& /*shift*/) override { requireRatable(batch); }
};

}  // namespace sudoku
