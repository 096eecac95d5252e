#pragma once

#include <atomic>

#include "pipeline/run/job.hpp"

namespace sudoku {

/// Replaces each record by its solutions. Those of one puzzle are searched on all cores.
class EnumerateJob final : public Job {
 public:
  explicit EnumerateJob(std::uint64_t limit) : Job({.results = {{&kSolutionField}}}), limit_(limit) {}

  void run(Batch& batch, Shift& shift) override;
  JobSummary summary() const override;

 private:
  class Search;

  std::uint64_t limit_;
  std::atomic<std::uint64_t> cutOff_ = 0;
};

}  // namespace sudoku
