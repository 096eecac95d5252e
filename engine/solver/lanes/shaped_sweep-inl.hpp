// The deductions of cell_sweep-inl.hpp for boxes of any shape. What a triad is there, a segment is here: the
// cells that a line and a box share.

#if defined(SUDOKU_SHAPED_SWEEP_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef SUDOKU_SHAPED_SWEEP_INL
#undef SUDOKU_SHAPED_SWEEP_INL
#else
#define SUDOKU_SHAPED_SWEEP_INL
#endif

#include "engine/solver/lanes/cell_sweep-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace sudoku::HWY_NAMESPACE {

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

/// Here `evidence.removed` gains what any cell has lost.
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

/// Where `kHeight` is 0, the boxes are those of `shape`. Otherwise the compiler knows them, and unrolls.
template <int kHeight, int kWidth>
HWY_NOINLINE CellOutcome sweepShaped(Shape shape, LaneGrid& cells, std::uint64_t busy) {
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
  // Stacks that have changed nothing have checked the columns and boxes.
  const std::uint64_t idle = busy & ~failed & bitsOf(kWordTag, isEmpty(load(evidence.removed)));
  const std::uint64_t filled = bitsOf(kWordTag, isEmpty(several));
  return {{failed}, {idle & filled}, {idle & ~filled}};
}

using ShapedSweep = CellOutcome (*)(Shape, LaneGrid&, std::uint64_t busy);

inline ShapedSweep sweepFor(Shape shape) {
  if (shape == Shape(2, 2)) return sweepShaped<2, 2>;
  if (shape == Shape(2, 3)) return sweepShaped<2, 3>;
  return shape == Shape(4, 4) ? sweepShaped<4, 4> : sweepShaped<0, 0>;
}

}  // namespace sudoku::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
