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

#include "engine/core/unroll.hpp"
#include "engine/solver/lanes/guess-inl.hpp"
#include "engine/solver/lanes/sweep-inl.hpp"
#include "engine/solver/lanes/transpose-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace sudoku::HWY_NAMESPACE {

class LaneSearch {
 public:
  LaneSearch(LaneClient& client, const LaneRules& rules)
      : stacks_(std::move(spareStacks())), client_(client), rules_(rules) {
    if (!stacks_) stacks_ = std::make_unique_for_overwrite<Stacks>();
  }
  ~LaneSearch() { spareStacks() = std::move(stacks_); }

  void run() {
    while (fillIdleLanes()) {
      toLanes(puzzles_.data(), cells_.data(), kCellCount);
      const SweepOutcome outcome = sweep(cells_, rules_, busy_);
      fromLanes(cells_.data(), puzzles_.data(), kCellCount);
      for (LaneSet rest = outcome.stalled; rest != 0; rest &= rest - 1) guess(std::countr_zero(rest));
      for (LaneSet rest = outcome.solved; rest != 0; rest &= rest - 1) takeSolution(std::countr_zero(rest));
      for (LaneSet rest = outcome.failed; rest != 0; rest &= rest - 1) backtrack(std::countr_zero(rest));
    }
  }

 private:
  // The first guesses of a search matter most.
  static constexpr std::uint32_t kEarlyGuesses = 16;
  static constexpr int kPairsTriedEarly = 20;
  static constexpr int kPairsTriedLater = 8;

  struct Lane {
    Query query;
    std::uint32_t count = 0;
    std::uint32_t guesses = 0;
    std::uint32_t guessesAtLastSolution = 0;
    std::uint32_t depth = 0;
  };

  /// Every open branch decides one more cell than the one below it, which bounds the depth.
  using Stacks = std::array<std::array<Candidates, kCellCount>, kLanes>;

  /// Only their bottoms are ever touched. Kept for a thread's next search, the rest never becomes memory.
  static std::unique_ptr<Stacks>& spareStacks() {
    thread_local std::unique_ptr<Stacks> spare;
    return spare;
  }

  HWY_INLINE bool fillIdleLanes() {
    for (LaneSet idle = kAllLanes & ~busy_; idle != 0; idle &= idle - 1) {
      const int index = std::countr_zero(idle);
      Lane& lane = lanes_[index] = Lane{};
      if (!client_.ask(index, lane.query)) break;
      busy_ |= LaneSet{1} << index;
      if (lane.query.givens != nullptr) {
        toCandidates(*lane.query.givens, puzzles_[index]);
      } else {
        copy(*lane.query.candidates, puzzles_[index]);
      }
    }
    return busy_ != 0;
  }

  /// Choosing well costs as much as two sweeps, and pays only where a poor guess can lead far astray.
  HWY_INLINE bool isWorthChoosing(const Lane& lane, int undecided) const {
    constexpr int kFewCells = 28;
    constexpr int kMostCells = 54;
    constexpr std::uint32_t kLuckyGuesses = 3;
    const bool seemsEasy =
        lane.depth == lane.guesses && (undecided <= kMostCells || lane.depth >= kLuckyGuesses);
    return undecided > kFewCells && (!rules_.watched.empty() || (!seemsEasy && lane.query.guide == nullptr));
  }

  HWY_NOINLINE void guess(int index) {
    Lane& lane = lanes_[index];
    if (lane.guesses - lane.guessesAtLastSolution >= lane.query.patience) return finish(index, true);

    const bool isCounting = lane.query.limit > 2 && lane.count > 0;
    const bool isInLongSearch = lane.guesses >= kEarlyGuesses && !isCounting;
    if (!isInLongSearch || !guessWell(index, kPairsTriedLater)) guessAsNeeded(index, isCounting);
  }

  /// Returns false if there is no pair.
  HWY_INLINE bool guessWell(int index, int pairsTried) {
    const Survey found = survey(puzzles_[index]);
    if ((found[kPairs].low | found[kPairs].high) == 0) return false;
    split(index, mostTellingPair(puzzles_[index], found, rules_.peers, pairsTried));
    return true;
  }

  HWY_INLINE void guessAsNeeded(int index, bool isCounting) {
    const Lane& lane = lanes_[index];
    const Candidates& puzzle = puzzles_[index];
    const CellSet open = cellsWithMoreThan(1, puzzle);
    // Every cell is decided, but wrongly, or the sweep would have seen a solution.
    if (open.empty()) return backtrack(index);
    CellSet narrowest = open - cellsWithMoreThan(2, puzzle);
    const bool hasPairs = !narrowest.empty();
    for (int count = 3; narrowest.empty(); ++count) narrowest = open - cellsWithMoreThan(count, puzzle);

    if (hasPairs && !isCounting && isWorthChoosing(lane, open.size()) && guessWell(index, kPairsTriedEarly))
      return;

    // In a loose puzzle a guess in each band and stack seldom fails, and saves the sweeps in between. Further
    // rules tie those cells together.
    const bool isLoose = (lane.depth == lane.guesses || isCounting) && hasPairs && rules_.watched.empty();
    for (; !narrowest.empty(); narrowest &= isLoose ? kFarCells[narrowest.first()] : CellSet())
      split(index, {narrowest.first(), puzzle[narrowest.first()].lowest()});
  }

  /// The lane takes one digit, and its stack gets the branch without it.
  HWY_INLINE void split(int index, Guess choice) {
    Lane& lane = lanes_[index];
    Candidates& puzzle = puzzles_[index];
    const DigitSet digits = puzzle[choice.cell];
    if (lane.query.guide != nullptr) choice.digit = digits.nextFrom((*lane.query.guide)[choice.cell]);
    if (lane.query.census != nullptr) {
      const DigitSet rare = digits - lane.query.census->twice[choice.cell];
      choice.digit = rare.empty() ? choice.digit : rare.lowest();
    }
    Candidates& branch = (*stacks_)[index][lane.depth++];
    copy(puzzle, branch);
    branch.set(choice.cell, digits - choice.digit);
    puzzle.set(choice.cell, DigitSet::of(choice.digit));
    ++lane.guesses;
  }

  /// An assignment would use only the vectors that every CPU has.
  static HWY_INLINE void copy(const Candidates& HWY_RESTRICT from, Candidates& HWY_RESTRICT to) {
    SUDOKU_UNROLL(12)
    for (int i = 0; i < Candidates::kPaddedSize; i += kLanes)
      hn::Store(hn::Load(kTag, &from.bits[i]), kTag, &to.bits[i]);
  }

  HWY_INLINE void takeSolution(int index) {
    Lane& lane = lanes_[index];
    if (lane.count < lane.query.solutions.size()) toGrid(puzzles_[index], lane.query.solutions[lane.count]);
    if (lane.query.census != nullptr) lane.query.census->add(puzzles_[index]);
    ++lane.count;
    lane.guessesAtLastSolution = lane.guesses;
    if (lane.count == lane.query.limit) return finish(index, false);
    backtrack(index);
  }

  HWY_INLINE void backtrack(int index) {
    Lane& lane = lanes_[index];
    if (lane.depth == 0) return finish(index, false);
    copy((*stacks_)[index][--lane.depth], puzzles_[index]);
  }

  HWY_INLINE void finish(int index, bool outOfPatience) {
    const Lane& lane = lanes_[index];
    busy_ &= ~(LaneSet{1} << index);
    client_.answer(index, {lane.count, lane.guesses, outOfPatience, {(*stacks_)[index].data(), lane.depth}});
  }

  std::array<Candidates, kLanes> puzzles_{};
  LaneGrid cells_{};
  std::array<Lane, kLanes> lanes_{};
  std::unique_ptr<Stacks> stacks_;
  LaneSet busy_ = 0;
  LaneClient& client_;
  const LaneRules& rules_;
};

inline void search(LaneClient& client, const LaneRules& rules) { LaneSearch(client, rules).run(); }

}  // namespace sudoku::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
