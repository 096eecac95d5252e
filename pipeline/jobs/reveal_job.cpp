
#include "engine/core/givens.hpp"
#include "engine/generator/reveal.hpp"
#include "pipeline/batch/facts.hpp"
#include "pipeline/jobs/derived.hpp"
#include "pipeline/jobs/jobs.hpp"
#include "pipeline/support/error.hpp"

namespace sudoku {

Job revealJob(Range clues, std::uint64_t seed) {
  const auto derive = [=](std::span<const Part> parts, Derived& results, JobContext& /*context*/) {
    results.forEach(parts, [&](const Part& part) {
      ShapedGrid puzzle = results.originals.puzzle(part.original).copy();
      const GridView solution = results.originals.solutions[part.original];
      if (reveal(puzzle.digits, solution, clues, streamOf(puzzle, seed))) {
        GridView(puzzle).copyTo(results.add(part.original, solution));
      } else {
        results.fail(
            part.original, Status::GaveUp,
            formatMessage("it has {} clues already, more than --clues allows; 'sudoku minimize' removes some",
                          puzzle.clueCount()));
      }
    });
  };
  const auto run = [=](Batch& batch, JobContext& /*context*/) {
    refuseMoreCluesThanCells(batch, clues);
    requireSolution(batch, true);
    return Rest{deriveFrom(batch, std::vector<std::size_t>(batch.size(), 1), IfFailed::Status, derive)};
  };
  return {{.needs = {.solution = true, .uniqueness = true}, .changesPuzzles = true}, run};
}

}  // namespace sudoku
