#include "pipeline/jobs/augment_job.hpp"

#include <algorithm>
#include <utility>

#include "engine/symmetry/transformation.hpp"
#include "pipeline/io/text.hpp"

namespace sudoku {
namespace {

ChunkBounds chunksFor(std::size_t copies) {
  const std::size_t most = std::max<std::size_t>(8192 / copies, 1);
  return {.least = 1, .first = most, .most = most, .isStrict = true};
}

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

}  // namespace

AugmentJob::AugmentJob(std::size_t copies, std::uint64_t seed)
    : Job({.keepsColumns = true, .needsStatedSolution = true, .chunks = chunksFor(copies)}),
      copies_(copies),
      seed_(seed) {}

void AugmentJob::run(Batch& batch, const Analysis& analysis) const {
  refuseExtraRules(batch, "augment");
  for (std::size_t index = 0; index < batch.size(); ++index) {
    const Details* details = batch.detailsOf(index);
    if (!batch.records[index].isLive() || details == nullptr) continue;
    for (const Column& column : batch.columnsOf(index)) {
      if (column.kind != Column::Kind::Solution && column.holdsGrid())
        batch.warn(fmt::format("the column {} holds a grid, which is not transformed", excerpt(column.name)));
    }
    if (details->solutionProblem.empty()) continue;
    // Copied as it is, it would stand beside puzzles that it does not belong to.
    const bool wouldBeCopied = std::ranges::any_of(batch.columnsOf(index), [](const Column& column) {
      return column.kind == Column::Kind::Solution && !trim(column.text).empty();
    });
    if (wouldBeCopied)
      batch.fail(index, Status::Malformed,
                 fmt::format("the solution cannot be transformed: {}", details->solutionProblem));
  }
  // Once for all copies: the search, and the report of what fails.
  analysis.completeFields(batch);
  batch.repeatRecords(copies_);

  Random random(0);
  for (std::size_t index = 0; index < batch.size(); ++index) {
    const Record& record = batch.records[index];
    if (!record.isLive()) continue;
    if (!record.isExtraCopy) random = streamOf(batch.puzzles[index], seed_);
    const Transformation transform(random);
    batch.puzzles[index] = transform(batch.puzzles[index]);
    if (record.hasSolution) batch.solutions[index] = transform(batch.solutions[index]);
    const Details* details = batch.detailsOf(index);
    if (details != nullptr && details->statedSolution)
      batch.replaceStatedSolution(index, transform(*details->statedSolution));
  }
}

}  // namespace sudoku
