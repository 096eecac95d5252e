// The depth-first search on any lanes. After each sweep a stalled lane guesses, a failed lane goes back to
// its last open branch, and a finished lane takes the next query. No lane waits for another.
//
// When the queries run out, idle lanes become helpers: each takes the oldest open branch of a busy lane. The
// lanes of one query form a chain in the order of the search, and only the first, its owner, takes solutions
// and counts guesses. When the owner has no branch left, it takes over from the next in the chain. So an
// answer is the same as if one lane had done it all.

#include <hwy/highway.h>

#include <algorithm>
#include <limits>
#include <utility>
#include <vector>

#include "engine/solver/lanes/branch_stacks.hpp"
#include "engine/solver/lanes/kernel.hpp"
#include "engine/solver/lanes/lane_set.hpp"

HWY_BEFORE_NAMESPACE();
namespace sudoku::HWY_NAMESPACE {

/// `Lanes` holds `kCount` positions, and has:
///   start(lane, query, push)   sets up a lane, with more branches from `push()`. False if it cannot.
///   sweep(busy)                deduces in those lanes, each from its position alone.
///   split(lane, other, ...)    guesses, and leaves the other branch in `other`. False at a dead end.
///   save, load                 copy a lane's position to a `State`, and back.
///   writeSolution, addToTally  take a solved lane's digits.
///   writeCells(state, cells)   gives a state's candidates.
///   kFewDeadEnds               a search with fewer is going well, and needs no help.
///   patience()                 the guesses without a new solution after which the fallback does better.
template <class Lanes>
class Search {
 public:
  template <class... Arguments>
  Search(Client& client, const Fallback& fallback, Arguments... arguments)
      : lanes_(arguments...), stacks_(12 * kCount), client_(client), fallback_(fallback) {}

  /// Returns the guesses of all answers.
  HWY_NOINLINE std::uint64_t run() {
    while (true) {
      for (std::size_t idle = 0; (idle = taken_.firstMissing()) < kCount && start(idle);) take(idle);
      const std::size_t busy = busy_.size();
      if (busy == 0) return guesses_;
      if (busy <= kCount - kCount / 4) startHelpers();

      auto outcome = lanes_.sweep(busy_);
      outcome.stalled.forEach([&](std::size_t lane) HWY_ATTR {
        if (!guess(lane)) outcome.failed.insert(lane);
      });
      goOn(outcome.failed, outcome.solved);
      endExhausted();
    }
  }

 private:
  static constexpr std::size_t kCount = Lanes::kCount;
  static constexpr std::int16_t kNoLane = -1;
  using State = typename Lanes::State;
  using Stack = typename BranchStacks<State>::Stack;

  struct Lane {
    Stack stack = {};
    /// Those of an owner are the query's so far; those of a helper start at 0.
    std::uint32_t guesses = 0;
    std::uint32_t mostGuesses = std::numeric_limits<std::uint32_t>::max();
    /// Those of helpers that came right after it in the chain, and have ended without a solution.
    std::uint32_t laterGuesses = 0;
    std::uint32_t solutions = 0;
    /// Since the last solution; it may wrap.
    std::uint16_t deadEnds = 0;
    std::int16_t owner = kNoLane;
    std::int16_t previous = kNoLane;
    std::int16_t next = kNoLane;

    bool isHelper() const { return previous != kNoLane; }
  };

  /// Returns false if the client has nothing to ask.
  HWY_INLINE bool start(std::size_t index) {
    Query& query = queries_[index];
    Lane& lane = progress_[index];
    while (client_.ask(index, query = {})) {
      lane = {.mostGuesses = patienceOf(query), .owner = static_cast<std::int16_t>(index)};
      if (lanes_.start(index, query, [&]() -> State& { return stacks_.push(lane.stack); })) return true;
      answer(index, fallback_(query));
    }
    release(index);
    return false;
  }

  HWY_INLINE std::uint32_t patienceOf(const Query& query) const {
    return static_cast<std::uint32_t>(std::min<std::uint64_t>(query.mostGuesses, lanes_.patience()));
  }

  HWY_INLINE bool guess(std::size_t index) {
    Lane& lane = progress_[index];
    const Query& query = queries_[lane.owner];
    if (!lanes_.split(index, stacks_.push(lane.stack), query, lane.solutions > 0 && query.open != nullptr)) {
      stacks_.pop(lane.stack);
      return false;
    }
    if (HWY_UNLIKELY(++lane.guesses > lane.mostGuesses)) outOfPatience(index);
    return true;
  }

  /// A search that has met few dead ends is not trapped but merely deep, and goes on. It has no helpers yet,
  /// so they cannot change this verdict.
  HWY_NOINLINE void outOfPatience(std::size_t index) {
    Lane& lane = progress_[index];
    const std::uint64_t more = std::uint64_t{lane.mostGuesses} + lanes_.patience();
    if (lane.solutions == 0 && lane.deadEnds < Lanes::kFewDeadEnds)
      lane.mostGuesses = static_cast<std::uint32_t>(std::min(more, queries_[index].mostGuesses));
    if (lane.guesses > lane.mostGuesses) exhausted_.insert(index);
  }

  /// Each step is a loop of its own over the lanes that need it, since no branch could be predicted.
  HWY_INLINE void goOn(LaneSet<kCount> failed, const LaneSet<kCount>& solved) {
    const LaneSet<kCount> finished =
        solved.where([this](std::size_t index) HWY_ATTR { return takeSolution(index); });
    failed = (failed | solved).without(finished) & busy_;
    const LaneSet<kCount> ended = failed.where([this](std::size_t index) HWY_ATTR {
      ++progress_[index].deadEnds;
      return progress_[index].stack.empty();
    });
    failed.without(ended).forEach([this](std::size_t index)
                                      HWY_ATTR { lanes_.load(index, stacks_.pop(progress_[index].stack)); });
    exhausted_ = exhausted_ | ended;
    finished.forEach([this](std::size_t index) HWY_ATTR { finish(index); });
  }

  /// Returns whether the query has all that it wants.
  HWY_INLINE bool takeSolution(std::size_t index) {
    Lane& lane = progress_[index];
    if (lane.isHelper()) {
      // It rests on its solution until the owner gets there.
      busy_.erase(index);
      return false;
    }
    const Query& query = queries_[index];
    if (const std::size_t first = std::size_t{lane.solutions} * lanes_.cellCount();
        first < query.solutions.size())
      lanes_.writeSolution(index, &query.solutions[first]);
    if (query.tally != nullptr) lanes_.addToTally(index, *query.tally);
    lane.mostGuesses = lane.guesses + patienceOf(query);
    lane.deadEnds = 0;
    return ++lane.solutions == query.limit;
  }

  /// Helpers go first, so that no owner takes over from one that has nothing left.
  HWY_INLINE void endExhausted() {
    exhausted_.forEach([this](std::size_t index) HWY_ATTR {
      if (progress_[index].isHelper()) endHelper(index);
    });
    exhausted_.forEach([this](std::size_t index) HWY_ATTR { takeOver(index); });
    exhausted_ = {};
  }

  HWY_NOINLINE void endHelper(std::size_t index) {
    const Lane& helper = progress_[index];
    progress_[helper.previous].laterGuesses += helper.guesses + helper.laterGuesses;
    unlink(index);
  }

  /// An owner without branches goes on where the next in its chain has got to.
  HWY_INLINE void takeOver(std::size_t index) {
    Lane& lane = progress_[index];
    lane.guesses += std::exchange(lane.laterGuesses, 0);
    if (lane.next == kNoLane) return lane.guesses > lane.mostGuesses ? giveUp(index) : finish(index);
    Lane& helper = progress_[lane.next];
    lane.guesses += helper.guesses;
    if (lane.guesses > lane.mostGuesses) return giveUp(index);
    lane.laterGuesses = helper.laterGuesses;
    std::swap(lane.stack, helper.stack);
    State state;
    lanes_.save(lane.next, state);
    lanes_.load(index, state);
    unlink(lane.next);
  }

  /// Only searches that meet dead ends get help, since in others most branches are never needed. Nor do those
  /// whose open branches are asked for: their client shares them out.
  HWY_NOINLINE void startHelpers() {
    std::size_t idle = taken_.firstMissing();
    busy_.forEach([&](std::size_t index) HWY_ATTR {
      Lane& lane = progress_[index];
      if (idle == kCount || lane.stack.empty()) return;
      if (!lane.isHelper() && (lane.deadEnds < Lanes::kFewDeadEnds || queries_[index].open != nullptr))
        return;
      progress_[idle] = {.laterGuesses = std::exchange(lane.laterGuesses, 0),
                         .owner = lane.owner,
                         .previous = static_cast<std::int16_t>(index),
                         .next = lane.next};
      if (lane.next != kNoLane) progress_[lane.next].previous = static_cast<std::int16_t>(idle);
      lane.next = static_cast<std::int16_t>(idle);
      lanes_.load(idle, stacks_.popOldest(lane.stack));
      take(idle);
      idle = taken_.firstMissing();
    });
  }

  HWY_INLINE void unlink(std::size_t index) {
    Lane& helper = progress_[index];
    progress_[helper.previous].next = helper.next;
    if (helper.next != kNoLane) progress_[helper.next].previous = helper.previous;
    stacks_.clear(helper.stack);
    release(index);
  }

  HWY_INLINE void take(std::size_t index) {
    taken_.insert(index);
    busy_.insert(index);
  }

  HWY_INLINE void release(std::size_t index) {
    taken_.erase(index);
    busy_.erase(index);
    exhausted_.erase(index);
  }

  HWY_INLINE void finish(std::size_t index) {
    const Lane& lane = progress_[index];
    if (queries_[index].open != nullptr) listOpenBranches(lane.stack, *queries_[index].open);
    restart(index, {lane.solutions, lane.guesses});
  }

  HWY_NOINLINE void listOpenBranches(Stack stack, std::vector<Branch>& open) {
    const auto before = std::ssize(open);
    stacks_.forEach(stack, [&](const State& state) HWY_ATTR {
      lanes_.writeCells(state, open.emplace_back(lanes_.cellCount()).data());
    });
    std::reverse(open.begin() + before, open.end());
  }

  /// The fallback starts afresh, unless the query forbids that or allows no more guesses.
  HWY_NOINLINE void giveUp(std::size_t index) {
    const Query& query = queries_[index];
    const std::uint64_t spent =
        progress_[index].solutions == 0 ? progress_[index].mostGuesses : lanes_.patience();
    SearchResult result{progress_[index].solutions, 0, true};
    if (!query.isOnlyForLanes && query.mostGuesses > spent) result = fallback_(query);
    result.guesses += progress_[index].mostGuesses;
    restart(index, result);
  }

  HWY_NOINLINE void restart(std::size_t index, const SearchResult& result) {
    Lane& lane = progress_[index];
    while (lane.next != kNoLane) unlink(lane.next);
    stacks_.clear(lane.stack);
    answer(index, result);
    start(index);
  }

  HWY_INLINE void answer(std::size_t index, const SearchResult& result) {
    guesses_ += result.guesses;
    client_.answer(index, result);
  }

  Lanes lanes_;
  std::array<Lane, kCount> progress_;
  std::array<Query, kCount> queries_;
  BranchStacks<State> stacks_;
  /// Owners and helpers, and those of them that do not rest.
  LaneSet<kCount> taken_;
  LaneSet<kCount> busy_;
  /// Those that have run out of branches, or of patience, in this round.
  LaneSet<kCount> exhausted_;
  Client& client_;
  const Fallback& fallback_;
  std::uint64_t guesses_ = 0;
};

}  // namespace sudoku::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
