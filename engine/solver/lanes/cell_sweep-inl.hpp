// The deductions for 9x9 puzzles with pencil marks or further houses. Each 16-bit lane of a vector belongs to
// another puzzle and holds the candidates of one cell, so the same branch-free code advances 8, 16 or 32
// puzzles at once.

// Highway includes this file once for each instruction set.
#if defined(SUDOKU_CELL_SWEEP_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef SUDOKU_CELL_SWEEP_INL
#undef SUDOKU_CELL_SWEEP_INL
#else
#define SUDOKU_CELL_SWEEP_INL
#endif

#include "engine/solver/lanes/lane_rules.hpp"
#include "engine/solver/lanes/lane_set.hpp"
#include "engine/solver/lanes/words-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace sudoku::HWY_NAMESPACE {

/// One cell of every lane's puzzle.
struct alignas(2 * kWordLanes) LaneCell {
  std::array<std::uint16_t, kWordLanes> lanes;
};
using LaneGrid = std::array<LaneCell, Shape::kMostCells>;
using CellOutcome = SweepOutcome<kWordLanes>;

HWY_INLINE Words load(const LaneCell& cell) { return hn::Load(kWordTag, cell.lanes.data()); }
HWY_INLINE void store(Words digits, LaneCell& cell) { hn::Store(digits, kWordTag, cell.lanes.data()); }
HWY_INLINE Words allDigits() { return hn::Set(kWordTag, DigitSet::all().bits()); }

/// `digits` where it holds one digit, and none elsewhere. With b as its lowest bit, the XOR is 2b - 1. That
/// exceeds `less` by b if b is alone, and not at all otherwise.
HWY_INLINE Words ifSingle(Words digits) {
  const Words less = digits + hn::Set(kWordTag, 0xffff);
  return hn::SaturatedSub(digits ^ less, less);
}

HWY_INLINE Words ifAtMostThree(Words digits) {
  return hn::IfThenElseZero(isEmpty(withoutLowest(withoutLowest(withoutLowest(digits)))), digits);
}

/// What a pass over bands or stacks has learned about each lane.
struct Evidence {
  /// Loses a digit when a triad must hold it and cannot.
  LaneCell possible;
  /// Gains the digits that the stacks removed from any triad, or an extra rule from any cell.
  LaneCell removed;
};

/// Deduces all that one band (or one stack) shows at a glance.
///
/// A band is 3 x 3 triads, the three cells that a line and a box share. A digit lies in exactly one triad
/// of each line and of each box. So a triad must hold a digit that is a naked single in it, or one of its
/// only three candidates, or that has no other place in its line or box; the four triads in line or box with
/// it then cannot, which covers locked candidates; and where only one of its cells can, that is a hidden
/// single. Cells of one triad never exclude each other here: in the crossing pass they are in three triads.
template <int kLineStride, int kCellStride>
HWY_NOINLINE void deduceInBand(LaneCell* HWY_RESTRICT cells, Evidence& HWY_RESTRICT evidence) {
  // Triad t lies in line t / 3 and box t % 3.
  constexpr auto kFirstCell = [](int t) { return t / 3 * kLineStride + t % 3 * 3 * kCellStride; };
  constexpr auto kInLine = [](int t, int step) { return t / 3 * 3 + (t + step) % 3; };
  constexpr auto kInBox = [](int t, int step) { return (t + 3 * step) % 9; };

  std::array<Words, 9> present{};   // in at least one cell of the triad
  std::array<Words, 9> repeated{};  // in at least two
  std::array<Words, 9> pinned{};    // the triad's own cells show that it must hold these
  std::array<Words, 9> optional{};  // nothing shows that it must hold these

  SUDOKU_UNROLL(9)
  for (int t = 0; t < 9; ++t) {
    const Words a = load(cells[kFirstCell(t)]);
    const Words b = load(cells[kFirstCell(t) + kCellStride]);
    const Words c = load(cells[kFirstCell(t) + 2 * kCellStride]);
    present[t] = a | b | c;
    repeated[t] = (a & b) | ((a | b) & c);
    pinned[t] = ifSingle(a) | ifSingle(b) | ifSingle(c) | ifAtMostThree(present[t]);
  }

  SUDOKU_UNROLL(9)
  for (int t = 0; t < 9; ++t) {
    const Words elsewhereInLine = present[kInLine(t, 1)] | present[kInLine(t, 2)];
    const Words elsewhereInBox = present[kInBox(t, 1)] | present[kInBox(t, 2)];
    optional[t] = hn::AndNot(pinned[t], elsewhereInLine & elsewhereInBox);
  }

  Words possible = load(evidence.possible);
  Words removed = load(evidence.removed);
  SUDOKU_UNROLL(9)
  for (int t = 0; t < 9; ++t) {
    const Words allowed =
        optional[kInLine(t, 1)] & optional[kInLine(t, 2)] & optional[kInBox(t, 1)] & optional[kInBox(t, 2)];
    possible = possible & (optional[t] | (present[t] & allowed));
    if constexpr (kLineStride == 1) removed = removed | hn::AndNot(allowed, present[t]);

    const Words notHidden = repeated[t] | optional[t];
    SUDOKU_UNROLL(3)
    for (int i = 0; i < 3; ++i) {
      LaneCell& cell = cells[kFirstCell(t) + i * kCellStride];
      const Words digits = load(cell);
      const Words hidden = hn::AndNot(notHidden, digits);
      store(hn::IfThenElse(isEmpty(hidden), digits & allowed, hidden), cell);
    }
  }
  store(possible, evidence.possible);
  store(removed, evidence.removed);
}

/// Naked and hidden singles in a house of any shape, such as a diagonal.
HWY_NOINLINE inline void deduceInHouse(LaneGrid& cells, const LaneRules::Cells& house, Evidence& evidence) {
  std::array<Words, 9> digits{};
  Words present = hn::Zero(kWordTag);
  Words repeated = present;
  Words placed = present;
  SUDOKU_UNROLL(9)
  for (int i = 0; i < 9; ++i) {
    digits[i] = load(cells[house[i].index()]);
    repeated = repeated | (present & digits[i]);
    present = present | digits[i];
    placed = placed | ifSingle(digits[i]);
  }
  Words removed = load(evidence.removed);
  SUDOKU_UNROLL(9)
  for (int i = 0; i < 9; ++i) {
    // A placed digit counts as hidden in its own cell, which therefore keeps it.
    const Words hidden = hn::AndNot(repeated, digits[i]) | ifSingle(digits[i]);
    const Words left = hn::IfThenElse(isEmpty(hidden), hn::AndNot(placed, digits[i]), hidden);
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
  std::array<std::array<LaneCell, 8>, 3> unions;
  SUDOKU_UNROLL(3)
  for (int third = 0; third < 3; ++third) {
    const Words a = load(cells[house.cells[3 * third].index()]);
    const Words b = load(cells[house.cells[3 * third + 1].index()]);
    const Words c = load(cells[house.cells[3 * third + 2].index()]);
    const std::array choices = {hn::Zero(kWordTag), a, b, a | b, c, a | c, b | c, a | b | c};
    SUDOKU_UNROLL(8)
    for (int i = 0; i < 8; ++i) store(choices[i], unions[third][i]);
  }
  Words removed = load(evidence.removed);
  const auto at = [](LaneCell* first, std::size_t scaled) -> LaneCell& {
    return *reinterpret_cast<LaneCell*>(reinterpret_cast<char*>(first) +
                                        scaled * sizeof(LaneCell) / LaneRules::kScale);
  };
  for (const auto& [cell, unseen] : house.onlookers) {
    const Words allowed = load(at(unions[0].data(), unseen[0])) | load(at(unions[1].data(), unseen[1])) |
                          load(at(unions[2].data(), unseen[2]));
    LaneCell& onlooker = at(cells.data(), cell);
    const Words digits = load(onlooker);
    removed = removed | hn::AndNot(allowed, digits);
    store(digits & allowed, onlooker);
  }
  store(removed, evidence.removed);
}

/// The lanes in which every house holds every digit.
HWY_NOINLINE inline std::uint64_t lanesWithFullHouses(const LaneGrid& cells, const LaneRules& rules) {
  Words everywhere = allDigits();
  std::array<Words, 9> columns{};
  std::array<Words, 3> boxes{};
  SUDOKU_UNROLL(9)
  for (int row = 0; row < 9; ++row) {
    Words inRow = hn::Zero(kWordTag);
    SUDOKU_UNROLL(3)
    for (int stack = 0; stack < 3; ++stack) {
      Words inTriad = hn::Zero(kWordTag);
      SUDOKU_UNROLL(3)
      for (int column = 3 * stack; column < 3 * stack + 3; ++column) {
        const Words digits = load(cells[9 * row + column]);
        columns[column] = row == 0 ? digits : columns[column] | digits;
        inTriad = inTriad | digits;
      }
      inRow = inRow | inTriad;
      boxes[stack] = row % 3 == 0 ? inTriad : boxes[stack] | inTriad;
    }
    everywhere = everywhere & (row % 3 == 2 ? inRow & boxes[0] & boxes[1] & boxes[2] : inRow);
  }
  SUDOKU_UNROLL(9)
  for (const Words column : columns) everywhere = everywhere & column;
  for (const LaneRules::Cells& house : rules.houses) {
    Words inHouse = hn::Zero(kWordTag);
    for (const Cell cell : house) inHouse = inHouse | load(cells[cell.index()]);
    everywhere = everywhere & inHouse;
  }
  return bitsOf(kWordTag, hn::Eq(everywhere, allDigits()));
}

/// Deduces in the three bands and then in the three stacks.
HWY_INLINE CellOutcome sweepRuled(LaneGrid& cells, const LaneRules& rules, std::uint64_t busy) {
  Evidence evidence;
  store(allDigits(), evidence.possible);
  store(hn::Zero(kWordTag), evidence.removed);
  for (int first = 0; first < 81; first += 27) deduceInBand<9, 1>(&cells[first], evidence);
  for (int first = 0; first < 9; first += 3) deduceInBand<1, 9>(&cells[first], evidence);
  for (const LaneRules::Cells& house : rules.houses) deduceInHouse(cells, house, evidence);
  for (const LaneRules::WatchedHouse& house : rules.watched) deduceAroundHouse(cells, house, evidence);

  Words least = allDigits();
  Words sum = hn::Zero(kWordTag);
  SUDOKU_UNROLL(27)
  for (int i = 0; i < kCellCount; i += 3) {
    const std::array triad = {load(cells[i]), load(cells[i + 1]), load(cells[i + 2])};
    least = hn::Min(least, hn::Min(hn::Min(triad[0], triad[1]), triad[2]));
    sum = sum + (triad[0] + triad[1] + triad[2]);
  }

  const std::uint64_t failed =
      busy & bitsOf(kWordTag, hn::Or(hn::Ne(load(evidence.possible), allDigits()), isEmpty(least)));
  // As numbers, the cells of a row with every digit add up to 511 if none is there twice, and to more
  // otherwise.
  std::uint64_t filled =
      busy & ~failed & bitsOf(kWordTag, isEmpty(hn::SaturatedSub(sum, hn::Set(kWordTag, 9 * 511))));
  const std::uint64_t idle = bitsOf(kWordTag, isEmpty(load(evidence.removed)));
  // Onlookers are sure to be right only if they have seen the final digits.
  if (!rules.watched.empty()) filled &= idle;
  // The last cells were filled unchecked, and checking them is far cheaper than another sweep.
  const std::uint64_t solved = filled == 0 ? 0 : filled & lanesWithFullHouses(cells, rules);
  // Idle stacks nearly always mean a stall. Guessing a little early costs less than a sweep to make sure.
  const std::uint64_t stalled = busy & ~failed & ~filled & idle;
  return {{failed | (filled & ~solved)}, {solved}, {stalled}};
}

}  // namespace sudoku::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
