#pragma once

#include "pipeline/batch/facts.hpp"
#include "pipeline/run/job.hpp"

namespace sudoku {

class RateJob final : public Job {
 public:
  RateJob() : Job({.results = {{findField("rating")}}, .needs = {.uniqueness = true}}) {}

  Rest run(Batch& batch, JobContext& /*context*/) override {
    requireRatable(batch);
    return {};
  }
};

}  // namespace sudoku
