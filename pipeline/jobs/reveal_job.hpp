#pragma once

#include "pipeline/run/job.hpp"
#include "sudoku/generate.hpp"

namespace sudoku {

/// Adds givens from the solution to each puzzle.
class RevealJob final : public Job {
 public:
  RevealJob(Range clues, std::uint64_t seed)
      : Job({.needs = {.solution = true, .uniqueness = true}, .changesPuzzles = true}),
        clues_(clues),
        seed_(seed) {}

  Rest run(Batch& batch, JobContext& context) override;

 private:
  Range clues_;
  std::uint64_t seed_;
};

}  // namespace sudoku
