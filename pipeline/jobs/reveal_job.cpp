#include "pipeline/jobs/reveal_job.hpp"

#include "engine/core/givens.hpp"
#include "engine/generator/reveal.hpp"
#include "pipeline/batch/facts.hpp"
#include "pipeline/jobs/offspring.hpp"
#include "pipeline/support/text.hpp"

namespace sudoku {

void RevealJob::run(Batch& batch, Shift& shift) {
  refuseMoreCluesThanCells(batch, clues_);
  requireSolution(batch, true);
  const auto breed = [this](Offspring& offspring, Batch& /*own*/, std::size_t first, std::size_t count) {
    const Originals& originals = offspring.originals();
    for (std::size_t index = first; index < first + count; ++index) {
      ShapedGrid puzzle = originals.puzzle(index).copy();
      if (!originals.isLive(index)) {
        offspring.repeatFailure(index, true);
      } else if (reveal(puzzle.digits, originals.solutions[index], clues_, streamOf(puzzle, seed_))) {
        offspring.add(index, puzzle);
      } else {
        offspring.fail(
            index, Status::GaveUp,
            fmt::format("it has {} clues already; 'sudoku minimize' takes some away", puzzle.clueCount()),
            true);
      }
      offspring.end(index);
    }
  };
  breedInPlace(batch,
               {std::make_shared<const Originals>(batch, shift), Offspring::Kind::PuzzlesOfSameSolution},
               batch.size(), batch.size(), breed);
}

}  // namespace sudoku
