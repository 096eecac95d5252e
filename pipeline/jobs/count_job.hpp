#pragma once

#include "pipeline/run/job.hpp"

namespace sudoku {

/// Counts solutions. A count that takes long is shared among the workers that have nothing else to do.
class CountJob final : public Job {
 public:
  explicit CountJob(std::uint64_t limit)
      : Job({.results = {{&kCountField}},
             .needs = {.count = true},
             .countLimit = limit,
             .acceptsUnsolvable = true}) {}

  void run(Batch& batch, Shift& shift) override;
};

}  // namespace sudoku
