#pragma once

#include "pipeline/run/job.hpp"
#include "sudoku/generate.hpp"

namespace sudoku {

/// Adds givens from the solution to each puzzle.
class RevealJob final : public Job {
 public:
  RevealJob(Range clues, std::uint64_t seed)
      : Job({.needs = {.solution = true, .uniqueness = true}}), clues_(clues), seed_(seed) {}

  void run(Batch& batch, Shift& shift) override;

 private:
  Range clues_;
  std::uint64_t seed_;
};

}  // namespace sudoku
