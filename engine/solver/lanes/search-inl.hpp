// The search of the lane solver. After each sweep a stalled lane guesses, a failed lane goes back to its
// last open branch, and a finished lane takes the next query. No lane waits for another.

#if defined(SUDOKU_SEARCH_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef SUDOKU_SEARCH_INL
#undef SUDOKU_SEARCH_INL
#else
#define SUDOKU_SEARCH_INL
#endif

#include <bit>
#include <memory>

#include "engine/solver/lanes/guess-inl.hpp"
#include "engine/solver/lanes/sweep-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace sudoku::HWY_NAMESPACE {

class LaneSearch {
 public:
  explicit LaneSearch(LaneClient& client) : client_(client) {}

  void run() {
    while (fillIdleLanes()) {
      const SweepOutcome outcome = sweep(cells_, busy_);
      for (LaneSet rest = outcome.stalled; rest != 0; rest &= rest - 1) guess(std::countr_zero(rest));
      for (LaneSet rest = outcome.solved; rest != 0; rest &= rest - 1) takeSolution(std::countr_zero(rest));
      for (LaneSet rest = outcome.failed; rest != 0; rest &= rest - 1) backtrack(std::countr_zero(rest));
    }
  }

 private:
  static constexpr LaneSet kAllLanes = ~LaneSet{0} >> (32 - kLanes);

  struct Lane {
    Query query;
    std::uint32_t count = 0;
    std::uint32_t guesses = 0;
    std::uint32_t guessesAtLastSolution = 0;
    std::uint32_t depth = 0;
  };

  /// Every open branch decides one more cell than the one below it, which bounds the depth.
  using Stack = std::array<Candidates, kCellCount>;

  static constexpr std::array<std::uint16_t, 10> kCandidatesOfGiven = {511, 1, 2, 4, 8, 16, 32, 64, 128, 256};

  HWY_INLINE bool fillIdleLanes() {
    for (LaneSet idle = kAllLanes & ~busy_; idle != 0; idle &= idle - 1) {
      const int index = std::countr_zero(idle);
      Lane& lane = lanes_[index] = Lane{};
      if (!client_.ask(index, lane.query)) break;
      busy_ |= LaneSet{1} << index;
      if (lane.query.givens != nullptr) {
        loadGivens(index, *lane.query.givens);
      } else {
        loadCandidates(index, *lane.query.candidates);
      }
    }
    return busy_ != 0;
  }

  HWY_INLINE void loadGivens(int lane, const Grid& HWY_RESTRICT givens) {
#pragma GCC unroll 81
    for (int i = 0; i < kCellCount; ++i) cells_[i].lanes[lane] = kCandidatesOfGiven[givens.digits[i]];
  }

  HWY_INLINE void loadCandidates(int lane, const Candidates& candidates) {
#pragma GCC unroll 81
    for (int i = 0; i < kCellCount; ++i) cells_[i].lanes[lane] = candidates.bits[i];
  }

  HWY_NOINLINE void guess(int index) {
    Lane& lane = lanes_[index];
    if (lane.guesses - lane.guessesAtLastSolution >= lane.query.patience) return finish(index, true);

    Candidates& branch = (*stacks_)[index][lane.depth];
    std::fill(branch.bits.begin() + kCellCount - 1, branch.bits.end(), std::uint16_t{0});
#pragma GCC unroll 81
    for (int i = 0; i < kCellCount; ++i) branch.bits[i] = cells_[i].lanes[index];

    const Survey found = survey(branch);
    const CellSet pairs = CellSet::fromWords(found[kPairs].low, found[kPairs].high);
    const Guess first = pairs.empty() ? narrowestCell(branch) : mostTellingPair(branch, found);
    // Every cell is decided, but wrongly, or the sweep would have seen a solution.
    if (!branch[first.cell].hasSeveral()) return backtrack(index);
    Guess last = split(index, first);

    // A lane that has never had to go back may be in a loose puzzle. There a guess in each of the other bands
    // and stacks seldom fails, and saves the sweeps in between.
    if (lane.depth != lane.guesses) return;
    for (CellSet far = pairs & kFarCells[last.cell]; !far.empty(); far &= kFarCells[last.cell]) {
      Stack& stack = (*stacks_)[index];
      Candidates& next = stack[lane.depth] = stack[lane.depth - 1];
      next.set(last.cell, DigitSet::of(last.digit));
      last = split(index, {far.first(), next[far.first()].lowest()});
    }
  }

  /// The lane takes one digit; the copy of the lane just above its stack becomes the branch without it.
  HWY_INLINE Guess split(int index, Guess choice) {
    Lane& lane = lanes_[index];
    Candidates& branch = (*stacks_)[index][lane.depth++];
    const Grid* guide = lane.query.guide;
    if (guide != nullptr) choice.digit = branch[choice.cell].nextFrom((*guide)[choice.cell]);
    cells_[choice.cell.index()].lanes[index] = DigitSet::of(choice.digit).bits();
    branch.set(choice.cell, branch[choice.cell] - choice.digit);
    ++lane.guesses;
    return choice;
  }

  HWY_INLINE void takeSolution(int index) {
    Lane& lane = lanes_[index];
    if (lane.count++ == 0 && lane.query.solution != nullptr) storeSolution(index, *lane.query.solution);
    lane.guessesAtLastSolution = lane.guesses;
    if (lane.count == lane.query.limit) return finish(index, false);
    backtrack(index);
  }

  HWY_INLINE void storeSolution(int lane, Grid& HWY_RESTRICT solution) const {
#pragma GCC unroll 81
    for (int i = 0; i < kCellCount; ++i)
      solution.digits[i] = DigitSet::fromBits(cells_[i].lanes[lane]).lowest();
  }

  HWY_INLINE void backtrack(int index) {
    Lane& lane = lanes_[index];
    if (lane.depth == 0) return finish(index, false);
    loadCandidates(index, (*stacks_)[index][--lane.depth]);
  }

  HWY_INLINE void finish(int index, bool outOfPatience) {
    const Lane& lane = lanes_[index];
    busy_ &= ~(LaneSet{1} << index);
    client_.answer(index, {lane.count, lane.guesses, outOfPatience, {(*stacks_)[index].data(), lane.depth}});
  }

  LaneGrid cells_{};
  std::array<Lane, kLanes> lanes_{};
  std::unique_ptr<std::array<Stack, kLanes>> stacks_ =
      std::make_unique_for_overwrite<std::array<Stack, kLanes>>();
  LaneSet busy_ = 0;
  LaneClient& client_;
};

inline void search(LaneClient& client) { LaneSearch(client).run(); }

}  // namespace sudoku::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
