#include "pipeline/jobs/reveal_job.hpp"

#include "engine/core/givens.hpp"
#include "engine/generator/reveal.hpp"
#include "pipeline/batch/facts.hpp"
#include "pipeline/jobs/derived.hpp"
#include "pipeline/support/error.hpp"

namespace sudoku {

Rest RevealJob::run(Batch& batch, JobContext& /*context*/) {
  refuseMoreCluesThanCells(batch, clues_);
  requireSolution(batch, true);
  const auto derive = [this](std::span<const Part> parts, Derived& results, JobContext& /*context*/) {
    results.forEach(parts, [&](const Part& part) {
      ShapedGrid puzzle = results.originals.puzzle(part.original).copy();
      const GridView solution = results.originals.solutions[part.original];
      if (reveal(puzzle.digits, solution, clues_, streamOf(puzzle, seed_))) {
        GridView(puzzle).copyTo(results.add(part.original, solution));
      } else {
        results.fail(
            part.original, Status::GaveUp,
            formatMessage("it has {} clues already, more than --clues allows; 'sudoku minimize' removes some",
                          puzzle.clueCount()));
      }
    });
  };
  return {deriveFrom(
      batch, [](std::size_t /*index*/) { return 1; }, IfFailed::Status, derive)};
}

}  // namespace sudoku
