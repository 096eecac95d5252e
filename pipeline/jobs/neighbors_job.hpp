#pragma once

#include "pipeline/run/job.hpp"

namespace sudoku {

/// Replaces each record by the puzzles with one solution that lack `removed` of its givens and have `added`
/// new ones.
class NeighborsJob final : public Job {
 public:
  NeighborsJob(int removed, int added) : Job({.changesPuzzles = true}), removed_(removed), added_(added) {}

  Rest run(Batch& batch, JobContext& context) override;

 private:
  int removed_;
  int added_;
};

}  // namespace sudoku
