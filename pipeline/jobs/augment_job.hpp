#pragma once

#include "pipeline/run/job.hpp"

namespace sudoku {

/// Replaces each record by random equivalents of it.
class AugmentJob final : public Job {
 public:
  AugmentJob(std::size_t copies, std::uint64_t seed, bool keepsOriginal = false)
      : Job({.keepsColumns = true,
             .changesPuzzles = true,
             .needsStatedSolution = true,
             .isQuick = copies <= 16}),
        copies_(copies),
        seed_(seed),
        keepsOriginal_(keepsOriginal) {}

  Rest run(Batch& batch, JobContext& context) override;

 private:
  std::size_t copies_;
  std::uint64_t seed_;
  bool keepsOriginal_;
};

}  // namespace sudoku
