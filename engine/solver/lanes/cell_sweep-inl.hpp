// The deductions for other sizes than 9x9, and for puzzles with pencil marks or further houses. Each 16-bit
// lane of a vector belongs to another puzzle and holds the candidates of one cell, so the same branch-free
// code advances 8, 16 or 32 puzzles at once.

#include "engine/solver/lanes/lane_rules.hpp"
#include "engine/solver/lanes/lane_set.hpp"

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

/// `digits` where it holds one digit, and none elsewhere. With b as its lowest bit, the XOR is 2b - 1. That
/// exceeds `less` by b if b is alone, and not at all otherwise.
HWY_INLINE Words ifSingle(Words digits) {
  const Words less = digits + hn::Set(kWordTag, 0xffff);
  return hn::SaturatedSub(digits ^ less, less);
}

/// What a sweep has learned about each lane.
struct Evidence {
  /// Loses a digit that has no place left in some house, or must be in two.
  LaneCell possible;
  /// Gains the digits that any cell loses.
  LaneCell removed;
};

/// A band, or a stack. It has as many boxes as lines.
struct Strip {
  int lines;
  /// Of a segment.
  int length;
  int lineStride;
  int cellStride;

  constexpr int firstCell(int line, int box) const { return line * lineStride + box * length * cellStride; }
};

/// The digits that are in one segment of a line or box, and those that are in several.
struct Tally {
  LaneCell once;
  LaneCell twice;

  HWY_INLINE void add(Words digits, bool isFirst) {
    store(isFirst ? hn::Zero(kWordTag) : load(twice) | (load(once) & digits), twice);
    store(isFirst ? digits : load(once) | digits, once);
  }
};

/// Deduces all that one band or stack shows on its own.
///
/// A segment is the cells that a line and a box share, and a digit lies in one segment of each line and of
/// each box. So a segment must hold a digit that is a naked single in it, or that has no other place in its
/// line or box, and all its candidates if it has no more than cells. The other segments of its line and box
/// then cannot, which covers locked candidates. Where only one of its cells can, that is a hidden single.
HWY_INLINE void deduceInStrip(const Strip strip, LaneCell* HWY_RESTRICT cells,
                              Evidence& HWY_RESTRICT evidence) {
  constexpr int kMostLines = Shape::kMostSide / 2;
  struct Segment {
    LaneCell present;
    LaneCell repeated;
    /// The digits that it must hold.
    LaneCell due;
  };
  std::array<std::array<Segment, kMostLines>, kMostLines> segments;
  std::array<Tally, kMostLines> presentInLine;
  std::array<Tally, kMostLines> presentInBox;
  std::array<Tally, kMostLines> dueInLine;
  std::array<Tally, kMostLines> dueInBox;

  for (int line = 0; line < strip.lines; ++line) {
    for (int box = 0; box < strip.lines; ++box) {
      Words present = hn::Zero(kWordTag);
      Words repeated = present;
      Words singles = present;
      for (int i = 0; i < strip.length; ++i) {
        const Words digits = load(cells[strip.firstCell(line, box) + i * strip.cellStride]);
        repeated = repeated | (present & digits);
        present = present | digits;
        singles = singles | ifSingle(digits);
      }
      Words surplus = present;
      for (int i = 0; i < strip.length; ++i) surplus = withoutLowest(surplus);
      Segment& segment = segments[line][box];
      store(present, segment.present);
      store(repeated, segment.repeated);
      store(hn::IfThenElse(isEmpty(surplus), present, singles), segment.due);
      presentInLine[line].add(present, box == 0);
      presentInBox[box].add(present, line == 0);
    }
  }

  for (int line = 0; line < strip.lines; ++line) {
    for (int box = 0; box < strip.lines; ++box) {
      Segment& segment = segments[line][box];
      const Words elsewhere = load(presentInLine[line].twice) & load(presentInBox[box].twice);
      const Words due = load(segment.due) | hn::AndNot(elsewhere, load(segment.present));
      store(due, segment.due);
      dueInLine[line].add(due, box == 0);
      dueInBox[box].add(due, line == 0);
    }
  }

  Words possible = load(evidence.possible);
  Words removed = load(evidence.removed);
  for (int line = 0; line < strip.lines; ++line) {
    possible = hn::AndNot(load(dueInLine[line].twice) | load(dueInBox[line].twice),
                          possible & load(presentInLine[line].once) & load(presentInBox[line].once));
    for (int box = 0; box < strip.lines; ++box) {
      const Words due = load(segments[line][box].due);
      const Words barred = hn::AndNot(due, load(dueInLine[line].once) | load(dueInBox[box].once));
      const Words dueInOneCell = hn::AndNot(load(segments[line][box].repeated), due);
      for (int i = 0; i < strip.length; ++i) {
        LaneCell& cell = cells[strip.firstCell(line, box) + i * strip.cellStride];
        const Words digits = load(cell);
        const Words hidden = digits & dueInOneCell;
        const Words left = hn::IfThenElse(isEmpty(hidden), hn::AndNot(barred, digits), hidden);
        removed = removed | (digits ^ left);
        store(left, cell);
      }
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

/// Leaves each outside cell only the digits that the house has in the cells that it does not see.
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
  for (const auto& [cell, unseen] : house.outsideCells) {
    const Words allowed = load(at(unions[0].data(), unseen[0])) | load(at(unions[1].data(), unseen[1])) |
                          load(at(unions[2].data(), unseen[2]));
    LaneCell& outside = at(cells.data(), cell);
    const Words digits = load(outside);
    removed = removed | hn::AndNot(allowed, digits);
    store(digits & allowed, outside);
  }
  store(removed, evidence.removed);
}

/// Where `kHeight` is 0, the boxes are those of `shape`. Otherwise the compiler knows them, and unrolls.
template <int kHeight, int kWidth>
HWY_NOINLINE CellOutcome sweepCells(Shape shape, const LaneRules* rules, LaneGrid& cells,
                                    std::uint64_t busy) {
  const int height = kHeight != 0 ? kHeight : shape.boxHeight();
  const int width = kHeight != 0 ? kWidth : shape.boxWidth();
  const int side = height * width;
  const Words all = hn::Set(kWordTag, ShapedCandidates::allOf(shape));
  Evidence evidence;
  store(all, evidence.possible);
  store(hn::Zero(kWordTag), evidence.removed);
  for (int row = 0; row < side; row += height)
    deduceInStrip({height, width, side, 1}, cells.data() + std::ptrdiff_t{row} * side, evidence);
  store(hn::Zero(kWordTag), evidence.removed);
  for (int column = 0; column < side; column += width)
    deduceInStrip({width, height, 1, side}, cells.data() + column, evidence);
  if (rules != nullptr) {
    for (const LaneRules::Cells& house : rules->houses) deduceInHouse(cells, house, evidence);
    for (const LaneRules::WatchedHouse& house : rules->watched) deduceAroundHouse(cells, house, evidence);
  }

  Words least = all;
  Words several = hn::Zero(kWordTag);
  Words inEveryRow = all;
  for (int row = 0; row < side; ++row) {
    Words inRow = hn::Zero(kWordTag);
    for (int column = 0; column < side; ++column) {
      const Words digits = load(cells[row * side + column]);
      least = hn::Min(least, digits);
      several = several | withoutLowest(digits);
      inRow = inRow | digits;
    }
    inEveryRow = inEveryRow & inRow;
  }
  const std::uint64_t failed =
      busy & bitsOf(kWordTag, hn::Or(hn::Ne(load(evidence.possible) & inEveryRow, all), isEmpty(least)));
  // Stacks and further houses that have changed nothing have checked all but the rows. That nearly always
  // means a stall too, and guessing a little early costs less than a sweep to make sure.
  const std::uint64_t idle = busy & ~failed & bitsOf(kWordTag, isEmpty(load(evidence.removed)));
  const std::uint64_t filled = bitsOf(kWordTag, isEmpty(several));
  return {{failed}, {idle & filled}, {idle & ~filled}};
}

using CellSweep = CellOutcome (*)(Shape, const LaneRules*, LaneGrid&, std::uint64_t busy);

inline CellSweep sweepFor(Shape shape) {
  if (shape.isClassic()) return sweepCells<3, 3>;
  if (shape == Shape(2, 2)) return sweepCells<2, 2>;
  if (shape == Shape(2, 3)) return sweepCells<2, 3>;
  return shape == Shape(4, 4) ? sweepCells<4, 4> : sweepCells<0, 0>;
}

}  // namespace sudoku::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
