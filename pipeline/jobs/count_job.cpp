#include <algorithm>
#include <mutex>

#include "engine/solver/batch_solver.hpp"
#include "pipeline/batch/facts.hpp"
#include "pipeline/batch/lane_groups.hpp"
#include "pipeline/jobs/jobs.hpp"

namespace sudoku {
namespace {

/// The puzzles in `open`, in order, each once.
std::vector<std::uint32_t> puzzlesIn(const OpenSearches& open) {
  std::vector<std::uint32_t> puzzles = open.puzzles;
  for (const auto& part : open.parts) puzzles.push_back(part.puzzle);
  std::ranges::sort(puzzles);
  puzzles.erase(std::ranges::unique(puzzles).begin(), puzzles.end());
  return puzzles;
}

template <class Test>
OpenSearches takeOut(OpenSearches& open, Test test) {
  using Part = OpenSearches::Part;
  OpenSearches taken;
  std::ranges::copy_if(open.puzzles, std::back_inserter(taken.puzzles), test);
  std::ranges::copy_if(open.parts, std::back_inserter(taken.parts), test, &Part::puzzle);
  std::erase_if(open.puzzles, test);
  std::erase_if(open.parts, [&](const Part& part) { return test(part.puzzle); });
  return taken;
}

/// Into at most `most` shares. Whole puzzles go round if there are enough, because two workers on one puzzle
/// may both count past its limit.
std::vector<OpenSearches> divide(const OpenSearches& open, std::size_t most) {
  const std::vector<std::uint32_t> puzzles = puzzlesIn(open);
  const auto turnOf = [&](std::uint32_t puzzle) {
    return std::ranges::lower_bound(puzzles, puzzle) - puzzles.begin();
  };
  std::vector<OpenSearches> shares(std::min(most, open.puzzles.size() + open.parts.size()));
  std::size_t given = 0;
  const auto shareOf = [&](std::uint32_t puzzle) -> OpenSearches& {
    return shares[(puzzles.size() >= most ? turnOf(puzzle) : given++) % shares.size()];
  };
  for (const std::uint32_t puzzle : open.puzzles) shareOf(puzzle).puzzles.push_back(puzzle);
  for (const auto& part : open.parts) shareOf(part.puzzle).parts.push_back(part);
  return shares;
}

/// A solution is written by the one worker that starts on its puzzle.
void searchShare(Batch& batch, OpenSearches& share, std::span<SearchResult> results,
                 const std::function<bool()>& shouldPause) {
  const SearchLimits& limits = batch.settings().limits;
  const LaneGroups groups(batch, puzzlesIn(share));
  const SolveBuffers buffers{batch.puzzleDigits(), results, batch.solutions.digits(), groups.pencilMarks};
  // Once one part has paused, the others wait too.
  OpenSearches left;
  RuleCompiler compile;
  const auto searchPart = [&](std::span<const std::uint32_t> puzzles, const RuleSolver* rules) {
    if (!left.empty() || puzzles.empty()) return;
    left = takeOut(share, [&](std::uint32_t puzzle) { return std::ranges::binary_search(puzzles, puzzle); });
    searchUntil(buffers, left, {rules, limits, batch.shape()}, shouldPause);
  };
  for (const std::uint32_t puzzle : groups.others) {
    if (left.empty()) searchPart({&puzzle, 1}, &compile(batch.rulesOf(puzzle))->solver());
  }
  for (const LaneGroups::Group& group : groups.ruled) searchPart(group.puzzles, &group.rules->solver());
  searchPart(groups.classic, nullptr);
  std::ranges::copy(left.puzzles, std::back_inserter(share.puzzles));
  std::ranges::copy(left.parts, std::back_inserter(share.parts));
}

/// The counts of one batch. Each worker that takes part has a share of their open searches, and divides it
/// again when others are idle.
struct SharedCount {
  Batch& batch;
  std::mutex mutex = {};

  void count(OpenSearches share, TaskGroup& group) {
    // How often a worker learns what the others have found, and looks for idle ones.
    constexpr double kSecondsBetweenLooks = 0.002;
    const SearchLimits& limits = batch.settings().limits;
    const std::vector<std::uint32_t> mine = puzzlesIn(share);
    std::vector<SearchResult> results(batch.size());
    std::vector<std::uint64_t> known(batch.size());
    const auto exchangeCounts = [&] {
      const std::scoped_lock lock(mutex);
      for (const std::uint32_t puzzle : mine) {
        SearchResult& result = results[puzzle];
        result.count -= known[puzzle];
        addToSearch(batch.searches[puzzle], result, limits.solutions);
        result = {.count = known[puzzle] = batch.searches[puzzle].count};
      }
    };
    Stopwatch watch;
    exchangeCounts();
    searchShare(batch, share, results, [&] {
      if (watch.seconds() < kSecondsBetweenLooks) return false;
      watch.lap();
      exchangeCounts();
      return group.idleWorkers() > 0;
    });
    exchangeCounts();
    if (limits.stop.stop_requested()) return;
    for (OpenSearches& next : divide(share, 1 + group.idleWorkers()))
      group.fork([this, &group, next = std::move(next)]() mutable { count(std::move(next), group); });
  }
};

Rest countBatch(Batch& batch, JobContext& context) {
  if (batch.settings().countLimit <= kMostSolutionsUndivided) {
    search(batch);
    return {};
  }
  OpenSearches all;
  for (std::uint32_t index = 0; index < batch.size(); ++index) {
    if (batch.hasPuzzle(index)) all.puzzles.push_back(index);
  }
  batch.searches.assign(batch.size(), {});
  batch.solutions.reset(batch.shape(), batch.settings().needs.solution ? batch.size() : 0);
  SharedCount shared{batch};
  context.forkJoin([&](TaskGroup& group) { shared.count(all, group); });
  takeSearches(batch);
  return {};
}

}  // namespace

Job countJob(std::uint64_t limit) {
  return {{.results = {{findField("count")}},
           .needs = {.count = true},
           .countLimit = limit,
           .acceptsUnsolvable = true,
           .isQuick = limit <= 2},
          countBatch};
}

}  // namespace sudoku
