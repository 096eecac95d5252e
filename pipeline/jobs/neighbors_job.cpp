#include "engine/generator/neighbors.hpp"
#include "pipeline/batch/facts.hpp"
#include "pipeline/jobs/derived.hpp"
#include "pipeline/jobs/jobs.hpp"
#include "pipeline/support/error.hpp"

namespace sudoku {
namespace {

/// A part is one way to remove givens. Under extra rules it is all of them, since a search may give up there,
/// and none of that record's neighbours is then written.
Rest exchangeGivens(int removed, int added, bool keepsPattern, Batch& batch, JobContext& /*context*/) {
  refuseOtherShapes(batch, "neighbors is");
  const auto waysOf = [removed](const Batch& originals, std::size_t index) {
    return originals.isLive(index) ? countRemovals(originals.puzzles()[index], removed) : 0;
  };
  const auto derive = [=](std::span<const Part> parts, Derived& results, JobContext& context) {
    const Batch& originals = results.originals;
    const bool hasRules = originals.rulesOf(parts[0].original) != nullptr;
    const auto countOf = [&](const Part& part) {
      return std::min(waysOf(originals, part.original), hasRules ? kNoLimit : 1);
    };
    std::vector<NeighborTask> tasks;
    for (const Part& part : parts) {
      const Grid& puzzle = originals.puzzles()[part.original];
      for (std::size_t way = 0, count = countOf(part); way < count; ++way)
        tasks.push_back({puzzle, removalOf(puzzle, removed, part.number + way), keepsPattern});
    }
    results.records().guesses += searchTogether(
        context, std::span(tasks), hasRules ? 8 : kNoLimit, results.searcherFor(parts[0].original),
        [&](std::span<NeighborTask> some, Searcher& searcher) { findNeighbors(some, added, searcher); });

    std::span<const NeighborTask> rest = tasks;
    results.forEach(parts, [&](const Part& part) {
      const std::span<const NeighborTask> own = rest.first(countOf(part));
      rest = rest.subspan(own.size());
      if (std::ranges::any_of(own, &NeighborTask::gaveUp))
        return results.fail(
            part.original, Status::GaveUp,
            formatMessage("gave up testing some of its neighbours, so none is written; raise --max-guesses"));
      for (const NeighborTask& task : own) {
        for (const Grid& neighbor : task.neighbors) GridView(neighbor).copyTo(results.add(part.original));
      }
    });
  };
  std::vector<std::size_t> partCounts(batch.size());
  for (std::size_t index = 0; index < batch.size(); ++index)
    partCounts[index] = batch.rulesOf(index) != nullptr ? 1 : waysOf(batch, index);
  Chunk all = deriveFrom(batch, partCounts, IfFailed::Nothing, derive);
  all.mostAtOnce = added == kMostExchanged || batch.hasRules() ? 1 : 1024;
  return {all};
}

}  // namespace

Job neighborsJob(int removed, int added, bool keepsPattern) {
  return {{.changesPuzzles = true}, std::bind_front(exchangeGivens, removed, added, keepsPattern)};
}

}  // namespace sudoku
