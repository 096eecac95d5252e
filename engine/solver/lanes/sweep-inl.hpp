// The deductions of the lane solver. Each 16-bit lane of a vector belongs to another puzzle and holds the
// candidates of one cell, so the same branch-free code advances 8, 16 or 32 puzzles at once.

// Highway includes this file once for each instruction set.
#if defined(SUDOKU_SWEEP_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef SUDOKU_SWEEP_INL
#undef SUDOKU_SWEEP_INL
#else
#define SUDOKU_SWEEP_INL
#endif

#include <hwy/highway.h>

#include "engine/core/unroll.hpp"
#include "engine/solver/lanes/kernel.hpp"

HWY_BEFORE_NAMESPACE();
namespace sudoku::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

using Tag = hn::CappedTag<std::uint16_t, kMaxLanes>;
/// An array of these needs `{}`: for NEON, GCC cannot inline their constructor into that of `std::array`.
using Digits = hn::Vec<Tag>;
/// One bit for each lane.
using LaneSet = std::uint32_t;

inline constexpr Tag kTag;
inline constexpr int kLanes = static_cast<int>(hn::MaxLanes(kTag));
inline constexpr LaneSet kAllLanes = ~LaneSet{0} >> (32 - kLanes);

/// One cell of every lane's puzzle.
struct alignas(2 * kLanes) CellLanes {
  std::array<std::uint16_t, kLanes> lanes;
};
using LaneGrid = std::array<CellLanes, Candidates::kPaddedSize>;

HWY_INLINE Digits load(const CellLanes& cell) { return hn::Load(kTag, cell.lanes.data()); }
HWY_INLINE void store(Digits digits, CellLanes& cell) { hn::Store(digits, kTag, cell.lanes.data()); }
HWY_INLINE Digits allDigits() { return hn::Set(kTag, DigitSet::all().bits()); }
HWY_INLINE hn::Mask<Tag> isEmpty(Digits digits) { return hn::Eq(digits, hn::Zero(kTag)); }
HWY_INLINE Digits withoutLowest(Digits digits) { return digits & (digits + hn::Set(kTag, 0xffff)); }

/// `digits` where it holds one digit, and none elsewhere. With b as its lowest bit, the XOR is 2b - 1. That
/// exceeds `less` by b if b is alone, and not at all otherwise.
HWY_INLINE Digits ifSingle(Digits digits) {
  const Digits less = digits + hn::Set(kTag, 0xffff);
  return hn::SaturatedSub(digits ^ less, less);
}

HWY_INLINE Digits ifAtMostThree(Digits digits) {
  return hn::IfThenElseZero(isEmpty(withoutLowest(withoutLowest(withoutLowest(digits)))), digits);
}

template <class Bits = std::uint32_t, class AnyTag>
HWY_INLINE Bits bitsOf(AnyTag tag, hn::Mask<AnyTag> mask) {
  std::uint64_t bits = 0;
  hn::StoreMaskBits(tag, mask, reinterpret_cast<std::uint8_t*>(&bits));
  return static_cast<Bits>(bits);
}

/// What a pass over bands or stacks has learned about each lane.
struct Evidence {
  /// Loses a digit when a triad must hold it and cannot.
  CellLanes possible;
  /// Gains the digits that the stacks removed from any triad, or an extra rule from any cell.
  CellLanes removed;
};

/// Deduces all that one band (or one stack) shows at a glance.
///
/// A band is 3 x 3 triads, the three cells that a line and a box share. A digit lies in exactly one triad
/// of each line and of each box. So a triad must hold a digit that is a naked single in it, or one of its
/// only three candidates, or that has no other place in its line or box; the four triads in line or box with
/// it then cannot, which covers locked candidates; and where only one of its cells can, that is a hidden
/// single. Cells of one triad never exclude each other here: in the crossing pass they are in three triads.
template <int kLineStride, int kCellStride>
HWY_NOINLINE void deduceInBand(CellLanes* HWY_RESTRICT cells, Evidence& HWY_RESTRICT evidence) {
  // Triad t lies in line t / 3 and box t % 3.
  constexpr auto kFirstCell = [](int t) { return t / 3 * kLineStride + t % 3 * 3 * kCellStride; };
  constexpr auto kInLine = [](int t, int step) { return t / 3 * 3 + (t + step) % 3; };
  constexpr auto kInBox = [](int t, int step) { return (t + 3 * step) % 9; };

  std::array<Digits, 9> present{};   // in at least one cell of the triad
  std::array<Digits, 9> repeated{};  // in at least two
  std::array<Digits, 9> pinned{};    // the triad's own cells show that it must hold these
  std::array<Digits, 9> optional{};  // nothing shows that it must hold these

  SUDOKU_UNROLL(9)
  for (int t = 0; t < 9; ++t) {
    const Digits a = load(cells[kFirstCell(t)]);
    const Digits b = load(cells[kFirstCell(t) + kCellStride]);
    const Digits c = load(cells[kFirstCell(t) + 2 * kCellStride]);
    present[t] = a | b | c;
    repeated[t] = (a & b) | ((a | b) & c);
    pinned[t] = ifSingle(a) | ifSingle(b) | ifSingle(c) | ifAtMostThree(present[t]);
  }

  SUDOKU_UNROLL(9)
  for (int t = 0; t < 9; ++t) {
    const Digits elsewhereInLine = present[kInLine(t, 1)] | present[kInLine(t, 2)];
    const Digits elsewhereInBox = present[kInBox(t, 1)] | present[kInBox(t, 2)];
    optional[t] = hn::AndNot(pinned[t], elsewhereInLine & elsewhereInBox);
  }

  Digits possible = load(evidence.possible);
  Digits removed = load(evidence.removed);
  SUDOKU_UNROLL(9)
  for (int t = 0; t < 9; ++t) {
    const Digits allowed =
        optional[kInLine(t, 1)] & optional[kInLine(t, 2)] & optional[kInBox(t, 1)] & optional[kInBox(t, 2)];
    possible = possible & (optional[t] | (present[t] & allowed));
    if constexpr (kLineStride == 1) removed = removed | hn::AndNot(allowed, present[t]);

    const Digits notHidden = repeated[t] | optional[t];
    SUDOKU_UNROLL(3)
    for (int i = 0; i < 3; ++i) {
      CellLanes& cell = cells[kFirstCell(t) + i * kCellStride];
      const Digits digits = load(cell);
      const Digits hidden = hn::AndNot(notHidden, digits);
      store(hn::IfThenElse(isEmpty(hidden), digits & allowed, hidden), cell);
    }
  }
  store(possible, evidence.possible);
  store(removed, evidence.removed);
}

/// Naked and hidden singles in a house of any shape, such as a diagonal.
HWY_NOINLINE inline void deduceInHouse(LaneGrid& cells, const LaneRules::Cells& house, Evidence& evidence) {
  std::array<Digits, 9> digits{};
  Digits present = hn::Zero(kTag);
  Digits repeated = present;
  Digits placed = present;
  SUDOKU_UNROLL(9)
  for (int i = 0; i < 9; ++i) {
    digits[i] = load(cells[house[i].index()]);
    repeated = repeated | (present & digits[i]);
    present = present | digits[i];
    placed = placed | ifSingle(digits[i]);
  }
  Digits removed = load(evidence.removed);
  SUDOKU_UNROLL(9)
  for (int i = 0; i < 9; ++i) {
    // A placed digit counts as hidden in its own cell, which therefore keeps it.
    const Digits hidden = hn::AndNot(repeated, digits[i]) | ifSingle(digits[i]);
    const Digits left = hn::IfThenElse(isEmpty(hidden), hn::AndNot(placed, digits[i]), hidden);
    removed = removed | (digits[i] ^ left);
    store(left, cells[house[i].index()]);
  }
  store(load(evidence.possible) & present, evidence.possible);
  store(removed, evidence.removed);
}

/// Leaves each onlooker only the digits that the house has where it does not see them.
HWY_NOINLINE inline void deduceAroundHouse(LaneGrid& cells, const LaneRules::WatchedHouse& house,
                                           Evidence& evidence) {
  // For each three cells, the digits in every choice of them.
  std::array<std::array<CellLanes, 8>, 3> unions;
  SUDOKU_UNROLL(3)
  for (int third = 0; third < 3; ++third) {
    const Digits a = load(cells[house.cells[3 * third].index()]);
    const Digits b = load(cells[house.cells[3 * third + 1].index()]);
    const Digits c = load(cells[house.cells[3 * third + 2].index()]);
    const std::array choices = {hn::Zero(kTag), a, b, a | b, c, a | c, b | c, a | b | c};
    SUDOKU_UNROLL(8)
    for (int i = 0; i < 8; ++i) store(choices[i], unions[third][i]);
  }
  Digits removed = load(evidence.removed);
  const auto at = [](CellLanes* first, std::size_t scaled) -> CellLanes& {
    return *reinterpret_cast<CellLanes*>(reinterpret_cast<char*>(first) +
                                         scaled * sizeof(CellLanes) / LaneRules::kScale);
  };
  for (const auto& [cell, unseen] : house.onlookers) {
    const Digits allowed = load(at(unions[0].data(), unseen[0])) | load(at(unions[1].data(), unseen[1])) |
                           load(at(unions[2].data(), unseen[2]));
    CellLanes& onlooker = at(cells.data(), cell);
    const Digits digits = load(onlooker);
    removed = removed | hn::AndNot(allowed, digits);
    store(digits & allowed, onlooker);
  }
  store(removed, evidence.removed);
}

/// The lanes in which every house holds every digit.
HWY_NOINLINE inline LaneSet lanesWithFullHouses(const LaneGrid& cells, const LaneRules& rules) {
  Digits everywhere = allDigits();
  std::array<Digits, 9> columns{};
  std::array<Digits, 3> boxes{};
  SUDOKU_UNROLL(9)
  for (int row = 0; row < 9; ++row) {
    Digits inRow = hn::Zero(kTag);
    SUDOKU_UNROLL(3)
    for (int stack = 0; stack < 3; ++stack) {
      Digits inTriad = hn::Zero(kTag);
      SUDOKU_UNROLL(3)
      for (int column = 3 * stack; column < 3 * stack + 3; ++column) {
        const Digits digits = load(cells[9 * row + column]);
        columns[column] = row == 0 ? digits : columns[column] | digits;
        inTriad = inTriad | digits;
      }
      inRow = inRow | inTriad;
      boxes[stack] = row % 3 == 0 ? inTriad : boxes[stack] | inTriad;
    }
    everywhere = everywhere & (row % 3 == 2 ? inRow & boxes[0] & boxes[1] & boxes[2] : inRow);
  }
  SUDOKU_UNROLL(9)
  for (const Digits column : columns) everywhere = everywhere & column;
  for (const LaneRules::Cells& house : rules.houses) {
    Digits inHouse = hn::Zero(kTag);
    for (const Cell cell : house) inHouse = inHouse | load(cells[cell.index()]);
    everywhere = everywhere & inHouse;
  }
  return bitsOf(kTag, hn::Eq(everywhere, allDigits()));
}

/// The lanes that need attention after a sweep. A lane is in at most one set.
struct SweepOutcome {
  LaneSet failed;
  LaneSet solved;
  LaneSet stalled;
};

/// Deduces in the three bands and then in the three stacks.
HWY_INLINE SweepOutcome sweep(LaneGrid& cells, const LaneRules& rules, LaneSet busy) {
  Evidence evidence;
  store(allDigits(), evidence.possible);
  store(hn::Zero(kTag), evidence.removed);
  for (int first = 0; first < 81; first += 27) deduceInBand<9, 1>(&cells[first], evidence);
  for (int first = 0; first < 9; first += 3) deduceInBand<1, 9>(&cells[first], evidence);
  for (const LaneRules::Cells& house : rules.houses) deduceInHouse(cells, house, evidence);
  for (const LaneRules::WatchedHouse& house : rules.watched) deduceAroundHouse(cells, house, evidence);

  Digits least = allDigits();
  Digits sum = hn::Zero(kTag);
  SUDOKU_UNROLL(27)
  for (int i = 0; i < kCellCount; i += 3) {
    const std::array triad = {load(cells[i]), load(cells[i + 1]), load(cells[i + 2])};
    least = hn::Min(least, hn::Min(hn::Min(triad[0], triad[1]), triad[2]));
    sum = sum + (triad[0] + triad[1] + triad[2]);
  }

  const LaneSet failed =
      busy & bitsOf(kTag, hn::Or(hn::Ne(load(evidence.possible), allDigits()), isEmpty(least)));
  // As numbers, the cells of a row with every digit add up to 511 if none is there twice, and to more
  // otherwise.
  LaneSet filled = busy & ~failed & bitsOf(kTag, isEmpty(hn::SaturatedSub(sum, hn::Set(kTag, 9 * 511))));
  const LaneSet idle = bitsOf(kTag, isEmpty(load(evidence.removed)));
  // Onlookers are sure to be right only if they have seen the final digits.
  if (!rules.watched.empty()) filled &= idle;
  // The last cells were filled unchecked, and checking them is far cheaper than another sweep.
  const LaneSet solved = filled == 0 ? 0 : filled & lanesWithFullHouses(cells, rules);
  // Idle stacks nearly always mean a stall. Guessing a little early costs less than a sweep to make sure.
  const LaneSet stalled = busy & ~failed & ~filled & idle;
  return {failed | (filled & ~solved), solved, stalled};
}

}  // namespace sudoku::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
