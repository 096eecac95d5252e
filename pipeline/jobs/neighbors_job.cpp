#include "pipeline/jobs/neighbors_job.hpp"

#include "engine/generator/neighbors.hpp"
#include "pipeline/batch/facts.hpp"
#include "pipeline/jobs/offspring.hpp"

namespace sudoku {

void NeighborsJob::run(Batch& batch, Shift& shift) {
  refuseOtherShapes(batch, "neighbors is");
  // A record has an item for each way to remove givens, and then one that ends it.
  std::vector<std::size_t> starts = {0};
  for (std::size_t index = 0; index < batch.size(); ++index)
    starts.push_back(starts.back() +
                     (batch.isLive(index) ? countRemovals(batch.puzzles()[index], removed_) : 0) + 1);

  const auto breed = [this, starts](Offspring& offspring, Batch& own, std::size_t first, std::size_t count) {
    const Originals& originals = offspring.originals();
    const auto ownerOf = [&](std::size_t item) -> std::size_t {
      return std::ranges::upper_bound(starts, item) - starts.begin() - 1;
    };
    std::vector<NeighborTask> tasks;
    std::vector<std::size_t> owners;
    for (std::size_t item = first; item < first + count; ++item) {
      const std::size_t index = ownerOf(item);
      if (item + 1 == starts[index + 1]) continue;
      tasks.push_back({originals.puzzle(index).classic(),
                       removalOf(originals.puzzle(index).classic(), removed_, item - starts[index])});
      owners.push_back(index);
    }
    searchUnderOwnRules(own, originals, owners, tasks, [&](std::span<NeighborTask> some, Searcher& searcher) {
      findNeighbors(some, added_, searcher);
    });

    auto task = tasks.begin();
    for (std::size_t item = first; item < first + count; ++item) {
      const std::size_t index = ownerOf(item);
      if (item + 1 == starts[index + 1]) {
        if (!originals.isLive(index)) offspring.repeatFailure(index, false);
        offspring.end(index);
        continue;
      }
      for (const Grid& neighbor : task->neighbors) offspring.add(index, neighbor);
      if (task++->gaveUp)
        offspring.fail(index, Status::GaveUp, "gave up on some of its neighbours; raise --max-guesses",
                       false);
    }
  };
  const std::size_t mostAtOnce = added_ == kMostExchanged ? 1 : batch.hasRules() ? 32 : 1024;
  breedInPlace(batch, {std::make_shared<const Originals>(batch, shift), Offspring::Kind::Puzzles},
               starts.back(), mostAtOnce, breed);
}

}  // namespace sudoku
