#pragma once

#include "engine/generator/minimizer.hpp"
#include "pipeline/jobs/derived.hpp"

namespace sudoku {

/// Replaces each record by puzzles made from some of its givens.
class MinimizeJob final : public Job {
 public:
  MinimizeJob(const MinimizeRequest& request, std::size_t copies, std::uint64_t seed)
      : Job({.needs = {.solution = true, .uniqueness = true}, .changesPuzzles = true}),
        request_(request),
        copies_(copies),
        seed_(seed) {}

  Rest run(Batch& batch, JobContext& context) override;

 private:
  void derive(std::span<const Part> copies, Derived& results, JobContext& context) const;

  MinimizeRequest request_;
  std::size_t copies_;
  std::uint64_t seed_;
};

}  // namespace sudoku
