#include "pipeline/jobs/jobs.hpp"

#include "pipeline/batch/facts.hpp"

namespace sudoku {

Job solveJob(bool unique) {
  const auto solve = [unique](Batch& batch, JobContext& /*context*/) {
    requireSolution(batch, unique);
    for (Outcome& outcome : batch.outcomes)
      outcome.status = outcome.isLive() ? Status::Solved : outcome.status;
    return Rest();
  };
  return {{.results = {{&kSolutionField}}, .needs = {.uniqueness = unique}, .isQuick = true}, solve};
}

Job rateJob() {
  const auto rate = [](Batch& batch, JobContext& /*context*/) {
    requireRatable(batch);
    return Rest();
  };
  return {{.results = {{findField("rating")}}, .needs = {.uniqueness = true}}, rate};
}

}  // namespace sudoku
