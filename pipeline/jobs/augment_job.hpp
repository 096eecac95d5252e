#pragma once

#include "pipeline/jobs/job.hpp"

namespace sudoku {

/// Replaces each record by random equivalents of it.
class AugmentJob final : public Job {
 public:
  AugmentJob(std::size_t copies, std::uint64_t seed);

  void run(Batch& batch, const Analysis& analysis) const override;

 private:
  std::size_t copies_;
  std::uint64_t seed_;
};

}  // namespace sudoku
