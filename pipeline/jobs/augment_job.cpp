#include <algorithm>

#include "engine/core/givens.hpp"
#include "engine/equivalence/transformation.hpp"
#include "pipeline/batch/facts.hpp"
#include "pipeline/jobs/derived.hpp"
#include "pipeline/jobs/jobs.hpp"
#include "pipeline/support/text.hpp"

namespace sudoku {
namespace {

void checkColumns(Batch& batch, std::size_t index) {
  const Details* details = batch.detailsOf(index);
  if (!batch.isLive(index) || details == nullptr) return;
  for (const Column& column : batch.columnsOf(index)) {
    if (column.kind != Column::Kind::Solution && batch.notation().isGrid(column.text))
      batch.warnAt(index,
                   fmt::format("the column {} holds a grid, which is not transformed", excerpt(column.name)));
  }
  if (details->solutionProblem.empty()) return;
  // Copied as it is, it would stand beside puzzles that it does not belong to.
  const bool wouldBeCopied = std::ranges::any_of(batch.columnsOf(index), [](const Column& column) {
    return column.kind == Column::Kind::Solution && !trim(column.text).empty();
  });
  if (wouldBeCopied)
    batch.fail(index, Status::Malformed,
               fmt::format("the solution cannot be transformed: {}", details->solutionProblem));
}

void addTransformed(Derived& results, std::size_t original, const Transformation& transform) {
  const Batch& originals = results.originals;
  Records& made = results.records();
  const GridView solution = originals.solutionOf(original);
  const GridView stated = originals.statedSolutionOf(original);
  transform.apply(originals.puzzle(original), results.add(original, solution, !stated));
  if (solution) transform.apply(solution, made.known.solutions.at(made.size() - 1));
  if (!stated) return;
  ShapedGrid changed{stated.shape()};
  transform.apply(stated, changed.digits.data());
  made.setStatedSolution(changed);
  for (Column column : originals.columnsOf(original)) {
    if (column.kind == Column::Kind::Solution) column.text = made.keep(made.notation().textOf(changed));
    made.addColumn(column);
  }
}

/// `kept` is 1 if the original is written before its copies, and otherwise 0.
Rest augmentBatch(std::size_t copiesEach, std::size_t kept, std::uint64_t seed, Batch& batch,
                  JobContext& context) {
  refuseExtraRules(batch, "augment");
  for (std::size_t index = 0; index < batch.size(); ++index) checkColumns(batch, index);
  // Once for all copies: the search, and the report of what fails.
  context.computeFields();
  const auto derive = [seed, kept](std::span<const Part> copies, Derived& results, JobContext& /*context*/) {
    const Batch& originals = results.originals;
    Random random(0);
    results.forEach(copies, [&](const Part& copy) {
      const GridView puzzle = originals.puzzle(copy.original);
      if (&copy == copies.data() || copy.number == 0)
        random =
            streamOf(puzzle, seed)
                .skipped((std::max(copy.number, kept) - kept) * Transformation::drawsFor(puzzle.shape()));
      if (copy.number < kept) {
        puzzle.copyTo(results.add(copy.original, originals.solutionOf(copy.original)));
      } else {
        addTransformed(results, copy.original, Transformation(random, puzzle.shape()));
      }
    });
  };
  return {deriveFrom(batch, std::vector(batch.size(), copiesEach + kept), IfFailed::Original, derive)};
}

}  // namespace

Job augmentJob(std::size_t copies, std::uint64_t seed, bool keepsOriginal) {
  return {
      {.keepsColumns = true, .changesPuzzles = true, .needsStatedSolution = true, .isQuick = copies <= 16},
      std::bind_front(augmentBatch, copies, keepsOriginal ? 1U : 0U, seed)};
}

}  // namespace sudoku
