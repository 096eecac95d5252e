// Where the cell lanes guess. Here the vectors run across the cells of one puzzle.

#include <algorithm>
#include <bit>

#include "engine/core/unroll.hpp"

HWY_BEFORE_NAMESPACE();
namespace sudoku::HWY_NAMESPACE {

/// A puzzle's undecided cells: those with each of the nine digits, and then the pairs, which have just two.
using Survey = std::array<CellWords, 10>;
inline constexpr int kPairs = 9;

#if HWY_TARGET == HWY_SCALAR

HWY_INLINE Survey survey(const ShapedCandidates& candidates) {
  Survey found{};
  for (const Cell cell : kCells) {
    const DigitSet digits = DigitSet::fromBits(candidates.bits[cell.index()]);
    if (!digits.hasSeveral()) continue;
    for (const Digit digit : digits) found[digit - 1].insert(cell);
    if (digits.size() == 2) found[kPairs].insert(cell);
  }
  return found;
}

#else

/// Adds the cells from `first` on, two vectors of `kWords`.
template <std::size_t kWords>
HWY_INLINE void surveyCells(const ShapedCandidates& candidates, int first, Survey& found) {
  constexpr hn::CappedTag<std::int16_t, kWords> kSigned;
  constexpr hn::Repartition<std::int8_t, decltype(kSigned)> kBytes;

  // Each cell's ten bits, at the top of its word.
  std::array<hn::Vec<decltype(kBytes)>, 2> halves{};
  SUDOKU_UNROLL(2)
  for (int half = 0; half < 2; ++half) {
    const auto digits =
        hn::Load(kSigned, reinterpret_cast<const std::int16_t*>(&candidates.bits[first + half * kWords]));
    const auto rest = digits & (digits + hn::Set(kSigned, -1));
    const auto isPair =
        hn::VecFromMask(kSigned, hn::Eq(rest & (rest + hn::Set(kSigned, -1)), hn::Zero(kSigned)));
    const auto bits = hn::ShiftLeft<6>(digits) | hn::ShiftLeft<15>(isPair);
    halves[half] = hn::BitCast(kBytes, hn::IfThenZeroElse(hn::Eq(rest, hn::Zero(kSigned)), bits));
  }
  // Doubling brings one bit after another into the sign, where the CPU can gather it.
  auto bytes = hn::ConcatOdd(kBytes, halves[1], halves[0]);
  SUDOKU_UNROLL(10)
  for (int bit = kPairs; bit >= 0; --bit) {
    (first < 64 ? found[bit].low : found[bit].high) |= bitsOf(kBytes, hn::Lt(bytes, hn::Zero(kBytes)))
                                                       << first % 64;
    bytes = bit == 2 ? hn::ConcatEven(kBytes, halves[1], halves[0]) : bytes + bytes;
  }
}

HWY_INLINE Survey survey(const ShapedCandidates& candidates) {
  constexpr int kLast = std::min(kWordLanes, 16);
  Survey found{};
  SUDOKU_UNROLL(4)
  for (int first = 0; first < 64; first += 2 * kWordLanes) surveyCells<kWordLanes>(candidates, first, found);
  SUDOKU_UNROLL(2)
  for (int first = 64; first < kCellCount; first += 2 * kLast) surveyCells<kLast>(candidates, first, found);
  return found;
}

#endif

struct Guess {
  int cell;
  /// A set of one.
  unsigned digit;
};

/// The pair whose two digits both do the most to its peers, and the digit that does more. Taking a digit from
/// another pair decides that cell, and counts threefold. Only the first pairs are tried.
HWY_INLINE Guess mostTellingPair(const ShapedCandidates& candidates, const Survey& found,
                                 const PerCell<CellWords>& peerWords, int mostTried) {
  const CellWords pairs = found[kPairs];
  const std::uint64_t highWeights = pairs.high * kThreeTimes | 0x1ffff;
  const auto effectOf = [&](CellWords peers, unsigned digits) {
    const CellWords places = found[std::countr_zero(digits)];
    const std::uint64_t low = peers.low & places.low;
    return std::popcount(low) + 2 * std::popcount(low & pairs.low) +
           std::popcount(peers.high & places.high * kThreeTimes & highWeights);
  };

  int best = 0;
  int tried = 0;
  SUDOKU_UNROLL(2)
  for (const int first : {0, 64}) {
    for (std::uint64_t rest = first == 0 ? pairs.low : pairs.high; rest != 0 && tried < mostTried;
         rest &= rest - 1, ++tried) {
      const int cell = first + std::countr_zero(rest);
      const unsigned digits = candidates.bits[cell];
      const int lower = effectOf(peerWords.data()[cell], digits);
      const int higher = effectOf(peerWords.data()[cell], digits & (digits - 1));
      // Score, choice and cell share one number, so that there is no branch to mispredict.
      best = std::max(best, (lower + 6) * (higher + 6) << 8 | ((lower - higher) & 0x80) | cell);
    }
  }
  const unsigned digits = candidates.bits[best & 0x7f];
  return {best & 0x7f, (best & 0x80) != 0 ? digits & (digits - 1) : digits & -digits};
}

/// The number of cells that have several candidates.
HWY_INLINE int countUndecided(const Survey& found) {
  CellWords some{};
  for (int digit = 0; digit < 9; ++digit) some = {some.low | found[digit].low, some.high | found[digit].high};
  return std::popcount(some.low) + std::popcount(some.high);
}

/// The first of the undecided cells with the fewest candidates; `cells` if all are decided.
HWY_INLINE int narrowestCell(const ShapedCandidates& candidates, int cells) {
  for (int count = 2; count <= Shape::kMostSide; ++count) {
    for (int first = 0; first < cells; first += kWordLanes) {
      Words rest = hn::Load(kWordTag, &candidates.bits[first]);
      for (int i = 1; i < count; ++i) rest = withoutLowest(rest);
      const std::uint64_t found = bitsOf(kWordTag, hn::Not(isEmpty(ifSingle(rest))));
      if (found != 0) return first + std::countr_zero(found);
    }
  }
  return cells;
}

}  // namespace sudoku::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
