// The lanes for what the bit lanes cannot hold: other sizes, pencil marks and further houses. A lane has a
// word for each cell. Between sweeps its puzzle lies on its own, where copying it takes a few vectors.

#include "engine/solver/lanes/query.hpp"

HWY_BEFORE_NAMESPACE();
namespace sudoku::HWY_NAMESPACE {

/// See `Search` for what each function does.
class CellLanes {
 public:
  using State = ShapedCandidates;
  static constexpr int kCount = kWordLanes;
  static constexpr int kFewDeadEnds = 16;

  /// A 9x9 shape has `rules`, and no other has.
  CellLanes(Shape shape, const LaneRules* rules) : shape_(shape), rules_(rules), size_(shape.cellCount()) {}

  int cellCount() const { return size_; }
  /// Ordinary variants have so few givens that they need many guesses. Other shapes choose theirs plainly.
  std::uint32_t patience() const {
    if (rules_ == nullptr) return 64;
    return rules_->watched.empty() ? 768 : 3072;
  }

  template <class Push>
  HWY_INLINE bool start(std::size_t lane, const Query& query, Push /*push*/) {
    State& puzzle = puzzles_[lane];
    if (query.givens != nullptr) {
      readGivens(query.givens, puzzle);
    } else {
      std::copy_n(query.candidates, size_, puzzle.bits.begin());
    }
    query.assumeIn(puzzle, shape_);
    if (rules_ != nullptr && rules_->allowed) {
      for (int cell = 0; cell < kCellCount; ++cell) puzzle.bits[cell] &= (*rules_->allowed)[cell];
    }
    return true;
  }

  HWY_NOINLINE CellOutcome sweep(const LaneSet<kCount>& busy) {
    for (int first = 0; first < size_; first += kBlockWords) {
      const Square square = loadSquare([&](std::size_t lane) { return &puzzles_[lane].bits[first]; });
      SUDOKU_UNROLL(8)
      for (int i = 0; i < kBlockWords; ++i) store(square[i], cells_[first + i]);
    }
    CellOutcome outcome;
    while ((outcome.failed.words[0] | outcome.solved.words[0] | outcome.stalled.words[0]) == 0) {
      outcome = sweepFor(shape_)(shape_, rules_, cells_, busy.words[0]);
    }
    for (int first = 0; first < size_; first += kBlockWords) {
      Square square{};
      SUDOKU_UNROLL(8)
      for (int i = 0; i < kBlockWords; ++i) square[i] = HWY_NAMESPACE::load(cells_[first + i]);
      storeSquare(square, [&](std::size_t lane) { return &puzzles_[lane].bits[first]; });
    }
    return outcome;
  }

  /// The lane takes one digit of a cell, and `other` the rest.
  HWY_NOINLINE bool split(std::size_t lane, State& other, const Query& query, bool isCounting) {
    State& puzzle = puzzles_[lane];
    Guess guess = choose(puzzle, isCounting);
    // Every cell is decided, but wrongly, or the sweep would have seen a solution.
    if (guess.cell == size_) return false;
    const unsigned digits = puzzle.bits[guess.cell];
    if (query.guide != nullptr) {
      const unsigned upper = digits & ~0U << (query.guide[guess.cell] - 1);
      guess.digit = 1U << std::countr_zero(upper != 0 ? upper : digits);
    } else if ((query.variety >> guess.cell % 64 & 1) != 0) {
      guess.digit = std::bit_floor(digits);
    }
    save(lane, other);
    other.bits[guess.cell] = static_cast<std::uint16_t>(digits ^ guess.digit);
    puzzle.bits[guess.cell] = static_cast<std::uint16_t>(guess.digit);
    return true;
  }

  HWY_INLINE void save(std::size_t lane, State& state) const { copy(puzzles_[lane], state); }
  HWY_INLINE void load(std::size_t lane, const State& state) { copy(state, puzzles_[lane]); }

  HWY_INLINE void writeSolution(std::size_t lane, Digit* digits) const {
    for (int next = 0; next < size_; next += kCellsAtOnce) {
      const int first = std::min(next, size_ - kCellsAtOnce);
      storeDigits(kCellsTag, hn::LoadU(kCellsTag, &puzzles_[lane].bits[first]), digits + first);
    }
  }
  HWY_INLINE void addToTally(std::size_t lane, CandidateTally& tally) const {
    tally.add(puzzles_[lane].classic());
  }
  HWY_INLINE void writeCells(const State& state, std::uint16_t* cells) const {
    std::copy_n(state.bits.begin(), size_, cells);
  }

 private:
  /// Choosing well costs as much as two sweeps, and pays only where a poor guess can lead far astray.
  HWY_INLINE Guess choose(const State& puzzle, bool isCounting) const {
    constexpr int kFewCells = 28;
    constexpr int kPairsTried = 12;
    if (rules_ != nullptr && !isCounting) {
      const Survey found = survey(puzzle);
      if ((found[kPairs].low | found[kPairs].high) != 0)
        return mostTellingPair(puzzle, found, rules_->peers,
                               countUndecided(found) > kFewCells ? kPairsTried : 1);
    }
    const int cell = narrowestCell(puzzle, size_);
    const unsigned digits = cell < size_ ? puzzle.bits[cell] : 0;
    return {cell, digits & -digits};
  }

  HWY_INLINE void readGivens(const Digit* givens, State& HWY_RESTRICT puzzle) const {
#if HWY_TARGET == HWY_SCALAR
    puzzle = ShapedCandidates::of({shape_, givens});
#else
    alignas(16) static constexpr ByteTable kLowByte = {1, 2, 4, 8, 16, 32, 64, 128};
    const hn::Rebind<Digit, decltype(kCellsTag)> bytes;
    const auto all = hn::Set(kCellsTag, ShapedCandidates::allOf(shape_));
    for (int next = 0; next < size_; next += kCellsAtOnce) {
      const int first = std::min(next, size_ - kCellsAtOnce);
      const auto digits = hn::PromoteTo(kCellsTag, hn::LoadU(bytes, givens + first));
      // The two bytes of a cell look up places that are eight apart.
      const auto places =
          (digits - hn::Set(kCellsTag, 1)) * hn::Set(kCellsTag, 0x0101) ^ hn::Set(kCellsTag, 0x0800);
      hn::StoreU(hn::IfThenElse(hn::Eq(digits, hn::Zero(kCellsTag)), all, lookUp(kLowByte, places)),
                 kCellsTag, &puzzle.bits[first]);
    }
#endif
  }

  HWY_INLINE void copy(const State& HWY_RESTRICT from, State& HWY_RESTRICT to) const {
    for (int i = 0; i < size_; i += kWordLanes)
      hn::Store(hn::Load(kWordTag, &from.bits[i]), kWordTag, &to.bits[i]);
  }

  std::array<State, kCount> puzzles_{};
  LaneGrid cells_{};
  Shape shape_;
  const LaneRules* rules_;
  int size_;
};

}  // namespace sudoku::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
