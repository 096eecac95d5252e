#pragma once

#include "pipeline/run/job.hpp"

namespace sudoku {

/// Replaces each record by random equivalents of it.
class AugmentJob final : public Job {
 public:
  AugmentJob(std::size_t copies, std::uint64_t seed, bool keepsOriginal = false)
      : Job({.keepsColumns = true, .needsStatedSolution = true}),
        copies_(copies),
        seed_(seed),
        keepsOriginal_(keepsOriginal) {}

  void run(Batch& batch, Shift& shift) override;

 private:
  std::size_t copies_;
  std::uint64_t seed_;
  bool keepsOriginal_;
};

}  // namespace sudoku
