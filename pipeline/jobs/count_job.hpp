#pragma once

#include "pipeline/run/job.hpp"

namespace sudoku {

/// Counts solutions. A count that takes long is shared among the workers that have nothing else to do.
class CountJob final : public Job {
 public:
  explicit CountJob(std::uint64_t limit)
      : Job({.results = {{findField("count")}},
             .needs = {.count = true},
             .countLimit = limit,
             .acceptsUnsolvable = true,
             .isQuick = limit <= 2}) {}

  Rest run(Batch& batch, JobContext& context) override;
};

}  // namespace sudoku
