#include "pipeline/jobs/augment_job.hpp"

#include <algorithm>

#include "engine/core/givens.hpp"
#include "engine/equivalence/transformation.hpp"
#include "pipeline/batch/facts.hpp"
#include "pipeline/jobs/originals.hpp"
#include "pipeline/support/text.hpp"

namespace sudoku {
namespace {

void checkColumns(Batch& batch, std::size_t index) {
  const Details* details = batch.detailsOf(index);
  if (!batch.isLive(index) || details == nullptr) return;
  for (const Column& column : batch.columnsOf(index)) {
    if (column.kind != Column::Kind::Solution && batch.notation().isGrid(column.text))
      batch.warn(fmt::format("the column {} holds a grid, which is not transformed", excerpt(column.name)));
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

/// The copies of one batch's records, as a series: item i is result i % `each` of record i / `each`.
struct Copies {
  Originals originals;
  std::size_t each;
  /// 1 if the first result is the original.
  std::size_t kept;
  std::uint64_t seed;

  void operator()(Batch& batch, std::size_t first, std::size_t count) const {
    const Shape shape = originals.shape();
    Records& made = batch.scratchRecords(originals.notation());
    batch.facts.solutions.reset(shape, originals.solutions.empty() ? 0 : count);
    Random random(0);
    for (std::size_t item = first; item < first + count && !made.isFull(); ++item) {
      const std::size_t index = item / each;
      const std::size_t result = item % each;
      if (item == first || result == 0) {
        random = streamOf(originals.puzzle(index), seed)
                     .skipped((std::max(result, kept) - kept) * Transformation::drawsFor(shape));
      }
      const bool isChanged = originals.isLive(index) && result >= kept;
      const Transformation transform = isChanged ? Transformation(random, shape) : Transformation(shape);
      if (originals.outcomes[index].hasSolution)
        transform.apply(originals.solutions[index], batch.facts.solutions.at(made.size()));
      addCopy(made, originals.first + index, transform, isChanged);
    }
    batch.view(made, 0, made.size());
    batch.handBack(made.size());

    for (std::size_t at = 0; at < batch.size(); ++at) {
      const std::size_t index = (first + at) / each;
      batch.outcomes[at] = originals.outcomes[index];
      batch.outcomes[at].isExtra = (first + at + 1) % each != 0;
      if (!originals.searches.empty()) batch.facts.searches.push_back(originals.searches[index]);
      if (!originals.isLive(index)) batch.problems.push_back({at, originals.problemOf(index)});
    }
  }

  void addCopy(Records& made, std::size_t index, const Transformation& transform, bool isChanged) const {
    const std::shared_ptr<const Records>& records = originals.records;
    const Record& original = records->records()[index];
    transform.apply(records->puzzles()[index], made.addCopy(*records, index));
    const GridView stated = isChanged ? records->statedSolutionOf(original) : GridView();
    if (stated) {
      ShapedGrid solution{stated.shape()};
      transform.apply(stated, solution.digits.data());
      made.setStatedSolution(solution);
    }
    for (Column column : records->columnsOf(original)) {
      if (stated && column.kind == Column::Kind::Solution)
        column.text = made.keep(made.notation().textOf(made.statedSolutionOf(made.records().back())));
      made.addColumn(column);
    }
  }
};

}  // namespace

void AugmentJob::run(Batch& batch, Shift& shift) {
  refuseExtraRules(batch, "augment");
  for (std::size_t index = 0; index < batch.size(); ++index) checkColumns(batch, index);
  // Once for all copies: the search, and the report of what fails.
  shift.computeFields();
  const std::size_t kept = keepsOriginal_ ? 1 : 0;
  batch.replaceBy({batch.size() * (copies_ + kept), Copies{{batch, shift}, copies_ + kept, kept, seed_}});
}

}  // namespace sudoku
