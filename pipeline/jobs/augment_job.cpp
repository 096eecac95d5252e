#include "pipeline/jobs/augment_job.hpp"

#include <algorithm>
#include <utility>

#include "engine/symmetry/transformation.hpp"
#include "pipeline/batch/facts.hpp"
#include "pipeline/support/text.hpp"

namespace sudoku {
namespace {

/// A shard knows no record's number, so the puzzle itself picks the stream.
Random streamOf(const Grid& puzzle, std::uint64_t seed) {
  Random random(seed);
  std::uint64_t packed = 0;
  for (const Cell cell : kCells) {
    packed = packed << 4 | puzzle[cell];
    if (cell.column() == 8) random = random.fork(std::exchange(packed, 0));
  }
  return random;
}

void checkColumns(Batch& batch, std::size_t index) {
  const Details* details = batch.detailsOf(index);
  if (!batch.isLive(index) || details == nullptr) return;
  for (const Column& column : batch.columnsOf(index)) {
    if (column.kind != Column::Kind::Solution && column.holdsGrid())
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

/// The copies of one batch's records, as a series: item i is copy i % `copies` of record i / `copies`.
struct Copies {
  std::size_t copies;
  std::uint64_t seed;
  std::shared_ptr<const Records> records;
  std::size_t firstRecord;
  // What has been found out about the originals.
  std::vector<Outcome> outcomes;
  std::vector<Problem> problems;
  std::vector<SearchResult> searches;
  std::vector<Grid> solutions;

  void operator()(Batch& batch, std::size_t first, std::size_t count) const {
    Records& made = batch.scratchRecords();
    if (batch.facts.solutions.size() < count && !solutions.empty()) batch.facts.solutions.resize(count);
    Random random(0);
    for (std::size_t item = first; item < first + count && !made.isFull(); ++item) {
      const std::size_t index = item / copies;
      const Grid& puzzle = records->puzzles()[firstRecord + index];
      if (item == first || item % copies == 0)
        random = streamOf(puzzle, seed).skipped(item % copies * Transformation::kDraws);
      const Transformation transform = outcomes[index].isLive() ? Transformation(random) : Transformation();
      if (outcomes[index].hasSolution) batch.facts.solutions[made.size()] = transform(solutions[index]);
      addCopy(made, firstRecord + index, transform, outcomes[index].isLive());
    }
    batch.view(made, 0, made.size());
    batch.handBack(made.size());

    for (std::size_t at = 0; at < batch.size(); ++at) {
      const std::size_t index = (first + at) / copies;
      batch.outcomes[at] = outcomes[index];
      batch.outcomes[at].isExtra = (first + at) % copies != 0;
      if (!searches.empty()) batch.facts.searches.push_back(searches[index]);
    }
    for (const Problem& problem : problems) {
      const std::size_t item = problem.index * copies;
      if (item >= first && item < first + batch.size())
        batch.problems.push_back({item - first, problem.message});
    }
  }

  void addCopy(Records& made, std::size_t index, const Transformation& transform, bool isLive) const {
    const Record& original = records->records()[index];
    made.addCopy(*records, index) = transform(records->puzzles()[index]);
    const Details* details = records->detailsOf(original);
    const bool hasSolution = isLive && details != nullptr && details->statedSolution;
    if (hasSolution) made.editDetails().statedSolution = transform(*details->statedSolution);
    for (Column column : records->columnsOf(original)) {
      if (hasSolution && column.kind == Column::Kind::Solution)
        column.text = made.keep(made.editDetails().statedSolution->toString());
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
  const Facts& facts = batch.facts;
  batch.replaceBy(
      {batch.size() * copies_,
       Copies{copies_, seed_, shift.records(), shift.firstRecord(), batch.outcomes, batch.problems,
              facts.searches, facts.searches.empty() ? std::vector<Grid>() : facts.solutions}});
}

}  // namespace sudoku
