#include "pipeline/jobs/count_job.hpp"

#include <algorithm>
#include <mutex>

#include "engine/solver/batch_solver.hpp"
#include "pipeline/batch/facts.hpp"
#include "pipeline/batch/lane_groups.hpp"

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

/// Into at most `most` hands. Whole puzzles go round if there are enough, because two workers on one puzzle
/// may both count past its limit.
std::vector<OpenSearches> deal(const OpenSearches& open, std::size_t most) {
  const std::vector<std::uint32_t> puzzles = puzzlesIn(open);
  const auto turnOf = [&](std::uint32_t puzzle) {
    return std::ranges::lower_bound(puzzles, puzzle) - puzzles.begin();
  };
  std::vector<OpenSearches> hands(std::min(most, open.puzzles.size() + open.parts.size()));
  std::size_t dealt = 0;
  const auto handFor = [&](std::uint32_t puzzle) -> OpenSearches& {
    return hands[(puzzles.size() >= most ? turnOf(puzzle) : dealt++) % hands.size()];
  };
  for (const std::uint32_t puzzle : open.puzzles) handFor(puzzle).puzzles.push_back(puzzle);
  for (const auto& part : open.parts) handFor(part.puzzle).parts.push_back(part);
  return hands;
}

void searchHand(Batch& batch, OpenSearches& hand, std::span<SearchResult> results, GridList& solutions,
                const std::function<bool()>& isWanted) {
  const SearchLimits& limits = batch.brief().limits;
  const LaneGroups groups(batch, puzzlesIn(hand));
  const SolveBuffers buffers{batch.puzzleDigits(), results, solutions.digits(), groups.pencilMarks};
  // Once one part has paused, the others wait too.
  OpenSearches left;
  const auto searchPart = [&](std::span<const std::uint32_t> puzzles, const RuleSolver* rules) {
    if (!left.empty() || puzzles.empty()) return;
    left = takeOut(hand, [&](std::uint32_t puzzle) { return std::ranges::binary_search(puzzles, puzzle); });
    searchUntil(buffers, left, {rules, limits, batch.shape()}, isWanted);
  };
  for (const std::uint32_t puzzle : groups.others) {
    if (left.empty()) searchPart({&puzzle, 1}, &batch.compiledRulesOf(puzzle)->solver());
  }
  for (const LaneGroups::Group& group : groups.ruled) searchPart(group.puzzles, &group.rules->solver());
  searchPart(groups.classic, nullptr);
  std::ranges::copy(left.puzzles, std::back_inserter(hand.puzzles));
  std::ranges::copy(left.parts, std::back_inserter(hand.parts));
}

/// The counts of one batch. Each worker that takes part has a hand of their open searches, and deals it out
/// again when others are idle. The last to finish has the records written.
class SharedCount : public std::enable_shared_from_this<SharedCount> {
 public:
  SharedCount(const Batch& batch, const Shift& shift)
      : records_(shift.records()),
        first_(shift.firstRecord()),
        idleWorkers_(shift.idleWorkers()),
        totals_(batch.size()),
        solutions_(batch.shape(), batch.brief().keepsSolutions ? batch.size() : 0) {}

  /// Returns whether that has finished all counts.
  bool playHand(Batch& batch, OpenSearches hand) {
    batch.view(*records_, first_, totals_.size());
    searchUntilWanted(batch, hand);
    std::vector<OpenSearches> hands = deal(hand, 1 + idleWorkers_());
    if (batch.brief().limits.stop.stop_requested()) hands.clear();
    for (OpenSearches& next : hands) {
      batch.replaceBy({1, [self = this->shared_from_this(), next = std::move(next)](
                              Batch& other, std::size_t /*first*/, std::size_t /*count*/) {
                         self->playLaterHand(other, next);
                       }});
    }
    const std::scoped_lock lock(mutex_);
    hands_ += hands.size();
    return --hands_ == 0;
  }

  void showResults(Batch& batch, std::size_t first, std::size_t count) const {
    batch.view(*records_, first_ + first, count);
    batch.facts.searches.assign(totals_.data() + first, totals_.data() + first + count);
    if (!solutions_.empty()) batch.facts.solutions.assign(solutions_, first, count);
    takeSearches(batch);
  }

 private:
  /// How often a worker learns what the others have found, and looks for idle ones.
  static constexpr double kSecondsBetweenLooks = 0.002;

  void playLaterHand(Batch& batch, const OpenSearches& hand) {
    const bool isLast = playHand(batch, hand);
    batch.outcomes.clear();
    if (!isLast) return;
    batch.replaceBy({totals_.size(), std::bind_front(&SharedCount::showResults, this->shared_from_this())});
  }

  void searchUntilWanted(Batch& batch, OpenSearches& hand) {
    const SearchLimits& limits = batch.brief().limits;
    const std::vector<std::uint32_t> mine = puzzlesIn(hand);
    std::vector<SearchResult> results(totals_.size());
    std::vector<std::uint64_t> known(totals_.size());
    const auto exchangeCounts = [&] {
      const std::scoped_lock lock(mutex_);
      for (const std::uint32_t puzzle : mine) {
        SearchResult& result = results[puzzle];
        result.count -= known[puzzle];
        addToSearch(totals_[puzzle], result, limits.solutions);
        result = {.count = known[puzzle] = totals_[puzzle].count};
      }
    };
    Stopwatch watch;
    const auto isWanted = [&] {
      if (watch.seconds() < kSecondsBetweenLooks) return false;
      watch.lap();
      exchangeCounts();
      return idleWorkers_() > 0;
    };
    exchangeCounts();
    searchHand(batch, hand, results, solutions_, isWanted);
    exchangeCounts();
  }

  std::shared_ptr<const Records> records_;
  std::size_t first_;
  std::function<unsigned()> idleWorkers_;
  std::mutex mutex_;
  std::vector<SearchResult> totals_;
  /// Each is written by the one worker that starts on its puzzle.
  GridList solutions_;
  std::size_t hands_ = 1;
};

}  // namespace

void CountJob::run(Batch& batch, Shift& shift) {
  if (traits().countLimit <= kMostSolutionsUndivided) return search(batch);
  OpenSearches all;
  for (std::uint32_t index = 0; index < batch.size(); ++index) {
    if (batch.hasPuzzle(index)) all.puzzles.push_back(index);
  }
  const auto count = std::make_shared<SharedCount>(batch, shift);
  if (count->playHand(batch, std::move(all))) count->showResults(batch, 0, batch.size());
}

}  // namespace sudoku
