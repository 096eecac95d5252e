// The search of search-inl.hpp for any shape. It guesses plainly, and leaves hard puzzles to the learner.

#if defined(SUDOKU_SHAPED_SEARCH_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef SUDOKU_SHAPED_SEARCH_INL
#undef SUDOKU_SHAPED_SEARCH_INL
#else
#define SUDOKU_SHAPED_SEARCH_INL
#endif

#include <bit>
#include <memory>
#include <vector>

#include "engine/solver/lanes/shaped_sweep-inl.hpp"
#include "engine/solver/lanes/transpose-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace sudoku::HWY_NAMESPACE {

class ShapedSearch {
 public:
  ShapedSearch(ShapedClient& client, Shape shape)
      : client_(client), shape_(shape), size_(shape.cellCount()) {}

  void run() {
    const ShapedSweep sweepOnce = sweepFor(shape_);
    while (fillIdleLanes()) {
      toLanes(puzzles_.data(), cells_.data(), size_);
      SweepOutcome outcome{};
      while ((outcome.failed | outcome.solved | outcome.stalled) == 0)
        outcome = sweepOnce(shape_, cells_, busy_);
      fromLanes(cells_.data(), puzzles_.data(), size_);
      for (LaneSet rest = outcome.stalled; rest != 0; rest &= rest - 1) guess(std::countr_zero(rest));
      for (LaneSet rest = outcome.solved; rest != 0; rest &= rest - 1) takeSolution(std::countr_zero(rest));
      for (LaneSet rest = outcome.failed; rest != 0; rest &= rest - 1) backtrack(std::countr_zero(rest));
    }
  }

 private:
  struct Lane {
    ShapedQuery query;
    std::uint32_t count = 0;
    std::uint32_t depth = 0;
    std::uint64_t guesses = 0;
    // Since the last solution.
    std::uint32_t deadEnds = 0;
    std::uint32_t idleGuesses = 0;
  };

  HWY_INLINE bool fillIdleLanes() {
    for (LaneSet idle = kAllLanes & ~busy_; idle != 0; idle &= idle - 1) {
      const int index = std::countr_zero(idle);
      ShapedQuery& query = (lanes_[index] = Lane{}).query;
      if (!client_.ask(index, query)) break;
      busy_ |= LaneSet{1} << index;
      query.givens != nullptr ? toCandidates({shape_, query.givens}, puzzles_[index])
                              : copy(*query.candidates, puzzles_[index]);
    }
    return busy_ != 0;
  }

  /// The first of the undecided cells with the fewest candidates.
  HWY_INLINE int narrowestOf(const ShapedCandidates& puzzle) const {
    for (int count = 2;; ++count) {
      for (int first = 0; first < size_; first += kLanes) {
        Digits rest = hn::Load(kTag, &puzzle.bits[first]);
        for (int i = 1; i < count; ++i) rest = withoutLowest(rest);
        const LaneSet found = bitsOf(kTag, hn::Not(isEmpty(ifSingle(rest))));
        if (found != 0) return first + std::countr_zero(found);
      }
    }
  }

  HWY_INLINE void guess(int index) {
    Lane& lane = lanes_[index];
    if (lane.deadEnds >= lane.query.patience || lane.idleGuesses >= lane.query.mostGuesses)
      return finish(index, true);
    ++lane.guesses;
    ++lane.idleGuesses;

    ShapedCandidates& puzzle = puzzles_[index];
    const int cell = narrowestOf(puzzle);
    const unsigned digits = puzzle.bits[cell];
    const unsigned upper = lane.query.guide != nullptr ? digits & ~0U << (lane.query.guide[cell] - 1) : 0;
    const unsigned chosen = 1U << std::countr_zero(upper != 0 ? upper : digits);
    std::vector<ShapedCandidates>& stack = stacks_[index];
    if (stack.size() == lane.depth) stack.emplace_back();
    ShapedCandidates& branch = stack[lane.depth++];
    copy(puzzle, branch);
    branch.bits[cell] = static_cast<std::uint16_t>(digits ^ chosen);
    puzzle.bits[cell] = static_cast<std::uint16_t>(chosen);
  }

  HWY_INLINE void copy(const ShapedCandidates& HWY_RESTRICT from, ShapedCandidates& HWY_RESTRICT to) const {
    for (int i = 0; i < size_; i += kLanes) hn::Store(hn::Load(kTag, &from.bits[i]), kTag, &to.bits[i]);
  }

  HWY_INLINE void takeSolution(int index) {
    Lane& lane = lanes_[index];
    if (const std::size_t first = std::size_t{lane.count} * size_; first < lane.query.solutions.size())
      toDigits(puzzles_[index], size_, &lane.query.solutions[first]);
    if (++lane.count == lane.query.limit) return finish(index, false);
    backtrack(index);
    lane.deadEnds = lane.idleGuesses = 0;
  }

  HWY_INLINE void backtrack(int index) {
    Lane& lane = lanes_[index];
    if (lane.depth == 0) return finish(index, false);
    ++lane.deadEnds;
    copy(stacks_[index][--lane.depth], puzzles_[index]);
  }

  HWY_INLINE void finish(int index, bool outOfPatience) {
    const Lane& lane = lanes_[index];
    busy_ &= ~(LaneSet{1} << index);
    client_.answer(index, {lane.count, lane.guesses, outOfPatience, {stacks_[index].data(), lane.depth}});
  }

  std::array<ShapedCandidates, kLanes> puzzles_{};
  ShapedLanes cells_{};
  std::array<Lane, kLanes> lanes_{};
  std::array<std::vector<ShapedCandidates>, kLanes> stacks_;
  ShapedClient& client_;
  LaneSet busy_ = 0;
  Shape shape_;
  int size_;
};

inline void searchShaped(ShapedClient& client, Shape shape) { ShapedSearch(client, shape).run(); }

}  // namespace sudoku::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
