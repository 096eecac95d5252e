#pragma once

#include "pipeline/run/job.hpp"

namespace sudoku {

/// Replaces each record by the puzzles with one solution that lack `removed` of its givens and have `added`
/// new ones.
class NeighborsJob final : public Job {
 public:
  NeighborsJob(int removed, int added, bool keepsPattern)
      : Job({.changesPuzzles = true}), removed_(removed), added_(added), keepsPattern_(keepsPattern) {}

  Rest run(Batch& batch, JobContext& context) override;

 private:
  int removed_;
  int added_;
  bool keepsPattern_;
};

}  // namespace sudoku
