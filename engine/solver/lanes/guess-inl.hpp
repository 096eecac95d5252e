// Where a stalled lane guesses. Here the vectors run across the cells of one puzzle.

#if defined(SUDOKU_GUESS_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef SUDOKU_GUESS_INL
#undef SUDOKU_GUESS_INL
#else
#define SUDOKU_GUESS_INL
#endif

#include <algorithm>

#include "engine/solver/lanes/sweep-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace sudoku::HWY_NAMESPACE {

/// A puzzle's undecided cells, sorted by what they hold.
struct Survey {
  PerDigit<CellSet> places;
  /// The cells with exactly two candidates.
  CellSet pairs;
};

#if HWY_TARGET == HWY_SCALAR

HWY_INLINE Survey survey(const Candidates& candidates) {
  Survey found{};
  for (const Cell cell : kCells) {
    if (!candidates[cell].hasSeveral()) continue;
    for (const Digit digit : candidates[cell]) found.places[digit].insert(cell);
    if (candidates[cell].size() == 2) found.pairs.insert(cell);
  }
  return found;
}

#else

HWY_INLINE Survey survey(const Candidates& candidates) {
  constexpr hn::CappedTag<std::uint16_t, 16> kWords;
  constexpr hn::Repartition<std::uint8_t, decltype(kWords)> kBytes;
  constexpr int kStep = static_cast<int>(hn::MaxLanes(kBytes));
  constexpr int kPairBit = 9;

  // Bit b of every cell goes to planes[b]: the nine digits, then whether the cell is a pair.
  std::array<std::array<std::uint64_t, 2>, 10> planes{};
#pragma GCC unroll 6
  for (int first = 0; first < kCellCount; first += kStep) {
    std::array<hn::Vec<decltype(kBytes)>, 2> halves;
#pragma GCC unroll 2
    for (int half = 0; half < 2; ++half) {
      const auto minusOne = hn::Set(kWords, 0xffff);
      const auto digits = hn::Load(kWords, &candidates.bits[first + half * kStep / 2]);
      const auto rest = digits & (digits + minusOne);
      const auto pair = hn::IfThenElseZero(hn::Eq(rest & (rest + minusOne), hn::Zero(kWords)),
                                           hn::Set(kWords, 1 << kPairBit));
      halves[half] = hn::BitCast(kBytes, hn::IfThenZeroElse(hn::Eq(rest, hn::Zero(kWords)), digits | pair));
    }
    const std::array bytes = {hn::ConcatEven(kBytes, halves[1], halves[0]),
                              hn::ConcatOdd(kBytes, halves[1], halves[0])};
#pragma GCC unroll 10
    for (int bit = 0; bit <= kPairBit; ++bit) {
      const auto isSet =
          hn::TestBit(bytes[bit / 8], hn::Set(kBytes, static_cast<std::uint8_t>(1 << bit % 8)));
      planes[bit][first / 64] |= std::uint64_t{bitsOf(kBytes, isSet)} << first % 64;
    }
  }

  Survey found;
#pragma GCC unroll 9
  for (const Digit digit : kDigits) {
    found.places[digit] = CellSet::fromWords(planes[digit - 1][0], planes[digit - 1][1]);
  }
  found.pairs = CellSet::fromWords(planes[kPairBit][0], planes[kPairBit][1]);
  return found;
}

#endif

struct Guess {
  Cell cell;
  Digit digit;
};

/// The pair whose two digits do the most to its peers, and the digit that does more. Taking a digit from
/// another pair decides that cell, and counts threefold.
HWY_INLINE Guess mostTellingPair(const Candidates& candidates, const Survey& found) {
  int best = 0;
  for (const Cell cell : found.pairs) {
    const CellSet withLow = kClassicPeers[cell] & found.places[candidates[cell].lowest()];
    const CellSet withHigh = kClassicPeers[cell] & found.places[candidates[cell].highest()];
    const int low = withLow.size() + 2 * (withLow & found.pairs).size();
    const int high = withHigh.size() + 2 * (withHigh & found.pairs).size();
    // Score, choice and cell share one number, so that the loop has no branch to mispredict.
    best = std::max(best, (low + high) << 8 | (high > low ? 1 << 7 : 0) | cell.index());
  }
  const Cell cell(best & 0x7f);
  return {cell, (best & 1 << 7) != 0 ? candidates[cell].highest() : candidates[cell].lowest()};
}

HWY_INLINE Guess narrowestCell(const Candidates& candidates) {
  int best = 10 << 8;
  for (const Cell cell : kCells) {
    const int size = candidates[cell].size();
    best = std::min(best, (size == 1 ? 10 : size) << 8 | cell.index());
  }
  const Cell cell(best & 0xff);
  return {cell, candidates[cell].lowest()};
}

/// The cells outside both the band and the stack of each cell.
inline constexpr PerCell<CellSet> kFarCells = [] {
  PerCell<CellSet> far{};
  for (const Cell cell : kCells) {
    for (int box = 0; box < 9; ++box) {
      if (box / 3 != cell.box() / 3 && box % 3 != cell.box() % 3) far[cell] |= kBoxes[box];
    }
  }
  return far;
}();

}  // namespace sudoku::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
