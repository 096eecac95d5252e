#include "pipeline/flow/collect.hpp"

#include <algorithm>
#include <utility>

namespace sudoku {
namespace {

class CollectJob final : public Job {
 public:
  CollectJob(std::uint64_t skip, std::uint64_t count)
      : Job({.needsSolutions = true}), skip_(skip), end_(skip + count) {}

  /// It runs on one thread, and so sees the batches in order.
  void run(Batch& batch, const Analysis& analysis) const override {
    const std::uint64_t first = std::exchange(seen_, seen_ + batch.size());
    for (std::size_t index = 0; index < batch.size(); ++index) {
      Record& record = batch.records[index];
      record.dropped = first + index < skip_ || first + index >= end_;
      if (!record.dropped) continue;
      if (isFailure(record.status))
        std::erase_if(batch.problems,
                      [&](const Problem& problem) { return problem.place.offset == record.place.offset; });
      record.status = Status::Ok;
    }
    batch.endsRun = seen_ >= end_;

    analysis.search(batch, 2);
    analysis.requireSolution(batch, false);
    for (std::size_t index = 0; index < batch.size(); ++index) {
      if (!batch.records[index].isLive()) continue;
      const RuleSet* rules = batch.rulesOf(index);
      puzzles_.push_back({first + index + 1, batch.puzzles[index], rules != nullptr ? *rules : RuleSet(),
                          batch.solutions[index], batch.searches[index].count == 1});
    }
  }

  Collection take(bool allSucceeded) { return {std::move(puzzles_), std::min(seen_, end_), allSucceeded}; }

 private:
  std::uint64_t skip_;
  std::uint64_t end_;
  mutable std::uint64_t seen_ = 0;
  mutable std::vector<CollectedPuzzle> puzzles_;
};

}  // namespace

Collection collectPuzzles(RunSettings settings, std::uint64_t skip, std::uint64_t count) {
  settings.output = {.format = Format::None};
  settings.threads = 1;
  CollectJob job(skip, count);
  const bool allSucceeded = runOnInputs(job, std::move(settings)).allSucceeded;
  return job.take(allSucceeded);
}

}  // namespace sudoku
