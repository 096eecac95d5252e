// The deductions of sweep-inl.hpp for boxes of any shape. What a triad is there, a segment is here: the cells
// that a line and a box share.

#if defined(SUDOKU_SHAPED_SWEEP_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef SUDOKU_SHAPED_SWEEP_INL
#undef SUDOKU_SHAPED_SWEEP_INL
#else
#define SUDOKU_SHAPED_SWEEP_INL
#endif

#include "engine/solver/lanes/sweep-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace sudoku::HWY_NAMESPACE {

using ShapedLanes = std::array<CellLanes, Shape::kMostCells>;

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
  CellLanes once;
  CellLanes twice;

  HWY_INLINE void add(Digits digits, bool isFirst) {
    store(isFirst ? hn::Zero(kTag) : load(twice) | (load(once) & digits), twice);
    store(isFirst ? digits : load(once) | digits, once);
  }
};

/// Here `evidence.removed` gains what any cell has lost.
HWY_INLINE void deduceInStrip(const Strip strip, CellLanes* HWY_RESTRICT cells,
                              Evidence& HWY_RESTRICT evidence) {
  constexpr int kMostLines = Shape::kMostSide / 2;
  struct Segment {
    CellLanes present;
    CellLanes repeated;
    /// The digits that it must hold.
    CellLanes due;
  };
  std::array<std::array<Segment, kMostLines>, kMostLines> segments;
  std::array<Tally, kMostLines> presentInLine;
  std::array<Tally, kMostLines> presentInBox;
  std::array<Tally, kMostLines> dueInLine;
  std::array<Tally, kMostLines> dueInBox;

  for (int line = 0; line < strip.lines; ++line) {
    for (int box = 0; box < strip.lines; ++box) {
      Digits present = hn::Zero(kTag);
      Digits repeated = present;
      Digits singles = present;
      for (int i = 0; i < strip.length; ++i) {
        const Digits digits = load(cells[strip.firstCell(line, box) + i * strip.cellStride]);
        repeated = repeated | (present & digits);
        present = present | digits;
        singles = singles | ifSingle(digits);
      }
      Digits surplus = present;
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
      const Digits elsewhere = load(presentInLine[line].twice) & load(presentInBox[box].twice);
      const Digits due = load(segment.due) | hn::AndNot(elsewhere, load(segment.present));
      store(due, segment.due);
      dueInLine[line].add(due, box == 0);
      dueInBox[box].add(due, line == 0);
    }
  }

  Digits possible = load(evidence.possible);
  Digits removed = load(evidence.removed);
  for (int line = 0; line < strip.lines; ++line) {
    possible = hn::AndNot(load(dueInLine[line].twice) | load(dueInBox[line].twice),
                          possible & load(presentInLine[line].once) & load(presentInBox[line].once));
    for (int box = 0; box < strip.lines; ++box) {
      const Digits due = load(segments[line][box].due);
      const Digits barred = hn::AndNot(due, load(dueInLine[line].once) | load(dueInBox[box].once));
      const Digits dueInOneCell = hn::AndNot(load(segments[line][box].repeated), due);
      for (int i = 0; i < strip.length; ++i) {
        CellLanes& cell = cells[strip.firstCell(line, box) + i * strip.cellStride];
        const Digits digits = load(cell);
        const Digits hidden = digits & dueInOneCell;
        const Digits left = hn::IfThenElse(isEmpty(hidden), hn::AndNot(barred, digits), hidden);
        removed = removed | (digits ^ left);
        store(left, cell);
      }
    }
  }
  store(possible, evidence.possible);
  store(removed, evidence.removed);
}

/// Where `kHeight` is 0, the boxes are those of `shape`. Otherwise the compiler knows them, and unrolls.
template <int kHeight, int kWidth>
HWY_NOINLINE SweepOutcome sweepShaped(Shape shape, ShapedLanes& cells, LaneSet busy) {
  const int height = kHeight != 0 ? kHeight : shape.boxHeight();
  const int width = kHeight != 0 ? kWidth : shape.boxWidth();
  const int side = height * width;
  const Digits all = hn::Set(kTag, ShapedCandidates::allOf(shape));
  Evidence evidence;
  store(all, evidence.possible);
  store(hn::Zero(kTag), evidence.removed);
  for (int row = 0; row < side; row += height)
    deduceInStrip({height, width, side, 1}, cells.data() + std::ptrdiff_t{row} * side, evidence);
  store(hn::Zero(kTag), evidence.removed);
  for (int column = 0; column < side; column += width)
    deduceInStrip({width, height, 1, side}, cells.data() + column, evidence);

  Digits least = all;
  Digits several = hn::Zero(kTag);
  Digits inEveryRow = all;
  for (int row = 0; row < side; ++row) {
    Digits inRow = hn::Zero(kTag);
    for (int column = 0; column < side; ++column) {
      const Digits digits = load(cells[row * side + column]);
      least = hn::Min(least, digits);
      several = several | withoutLowest(digits);
      inRow = inRow | digits;
    }
    inEveryRow = inEveryRow & inRow;
  }
  const LaneSet failed =
      busy & bitsOf(kTag, hn::Or(hn::Ne(load(evidence.possible) & inEveryRow, all), isEmpty(least)));
  // Stacks that have changed nothing have checked the columns and boxes.
  const LaneSet idle = busy & ~failed & bitsOf(kTag, isEmpty(load(evidence.removed)));
  const LaneSet filled = bitsOf(kTag, isEmpty(several));
  return {failed, idle & filled, idle & ~filled};
}

using ShapedSweep = SweepOutcome (*)(Shape, ShapedLanes&, LaneSet busy);

inline ShapedSweep sweepFor(Shape shape) {
  if (shape == Shape(2, 2)) return sweepShaped<2, 2>;
  if (shape == Shape(2, 3)) return sweepShaped<2, 3>;
  return shape == Shape(4, 4) ? sweepShaped<4, 4> : sweepShaped<0, 0>;
}

}  // namespace sudoku::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
