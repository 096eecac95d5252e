// Between sweeps each lane's puzzle lies on its own, where copying it takes a few vectors and not 81 moves.
// This turns those puzzles into lanes and back, and grids into such puzzles and back.

#if defined(SUDOKU_TRANSPOSE_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef SUDOKU_TRANSPOSE_INL
#undef SUDOKU_TRANSPOSE_INL
#else
#define SUDOKU_TRANSPOSE_INL
#endif

#include "engine/core/unroll.hpp"
#include "engine/solver/lanes/sweep-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace sudoku::HWY_NAMESPACE {

#if HWY_TARGET == HWY_SCALAR

template <class Puzzle>
void toLanes(const Puzzle* puzzles, CellLanes* cells, int count) {
  for (int i = 0; i < count; ++i) cells[i].lanes[0] = puzzles->bits[i];
}

template <class Puzzle>
void fromLanes(const CellLanes* cells, Puzzle* puzzles, int count) {
  for (int i = 0; i < count; ++i) puzzles->bits[i] = cells[i].lanes[0];
}

inline void toCandidates(const Grid& givens, Candidates& candidates) { candidates = Candidates::of(givens); }

inline void toGrid(const Candidates& solved, Grid& grid) {
  for (const Cell cell : kCells) grid[cell] = solved[cell].lowest();
}

inline void toCandidates(GridView givens, ShapedCandidates& candidates) {
  candidates = ShapedCandidates::of(givens);
}

inline void toDigits(const ShapedCandidates& solved, int size, Digit* digits) {
  for (int cell = 0; cell < size; ++cell)
    digits[cell] = static_cast<Digit>(std::bit_width(solved.bits[cell]));
}

#else

/// Transposes the 8 x 8 square in each 128-bit block of eight vectors.
HWY_INLINE void transposeSquares(std::array<Digits, 8>& rows) {
  SUDOKU_UNROLL(3)
  for (int step = 0; step < 3; ++step) {
    const std::array<Digits, 8> before = rows;
    SUDOKU_UNROLL(4)
    for (int i = 0; i < 4; ++i) {
      rows[2 * i] = hn::InterleaveLower(kTag, before[i], before[i + 4]);
      rows[2 * i + 1] = hn::InterleaveUpper(kTag, before[i], before[i + 4]);
    }
  }
}

/// Eight cells from `first`, and in each further block those of the puzzle eight lanes on.
template <class AnyTag, class Puzzle>
HWY_INLINE hn::Vec<AnyTag> loadBlocks(AnyTag tag, const Puzzle* puzzle, int first) {
  constexpr std::size_t kWidth = hn::MaxLanes(AnyTag());
  if constexpr (kWidth == 8) {
    return hn::Load(tag, &puzzle->bits[first]);
  } else {
    const hn::Half<AnyTag> half;
    return hn::Combine(tag, loadBlocks(half, puzzle + kWidth / 2, first), loadBlocks(half, puzzle, first));
  }
}

template <class AnyTag, class Puzzle>
HWY_INLINE void storeBlocks(hn::Vec<AnyTag> blocks, AnyTag tag, Puzzle* puzzle, int first) {
  constexpr std::size_t kWidth = hn::MaxLanes(AnyTag());
  if constexpr (kWidth == 8) {
    hn::Store(blocks, tag, &puzzle->bits[first]);
  } else {
    const hn::Half<AnyTag> half;
    storeBlocks(hn::LowerHalf(half, blocks), half, puzzle, first);
    storeBlocks(hn::UpperHalf(half, blocks), half, puzzle + kWidth / 2, first);
  }
}

/// One puzzle for each lane. `count` is rounded up to whole squares.
template <class Puzzle>
HWY_NOINLINE void toLanes(const Puzzle* HWY_RESTRICT puzzles, CellLanes* HWY_RESTRICT cells, int count) {
  for (int first = 0; first < count; first += 8) {
    std::array<Digits, 8> rows{};
    SUDOKU_UNROLL(8)
    for (int i = 0; i < 8; ++i) rows[i] = loadBlocks(kTag, &puzzles[i], first);
    transposeSquares(rows);
    SUDOKU_UNROLL(8)
    for (int i = 0; i < 8; ++i) store(rows[i], cells[first + i]);
  }
}

template <class Puzzle>
HWY_NOINLINE void fromLanes(const CellLanes* HWY_RESTRICT cells, Puzzle* HWY_RESTRICT puzzles, int count) {
  for (int first = 0; first < count; first += 8) {
    std::array<Digits, 8> rows{};
    SUDOKU_UNROLL(8)
    for (int i = 0; i < 8; ++i) rows[i] = load(cells[first + i]);
    transposeSquares(rows);
    SUDOKU_UNROLL(8)
    for (int i = 0; i < 8; ++i) storeBlocks(rows[i], kTag, &puzzles[i], first);
  }
}

inline constexpr hn::CappedTag<std::uint16_t, 16> kSomeCells;
inline constexpr hn::Rebind<Digit, decltype(kSomeCells)> kSomeDigits;
inline constexpr Cell kLastCell(kCellCount - 1);

using ByteTable = std::array<std::uint8_t, 16>;

template <class Indexes>
HWY_INLINE Indexes lookUp(const ByteTable& table, Indexes indexes) {
  const hn::CappedTag<std::uint8_t, std::max(sizeof(Indexes), sizeof(ByteTable))> bytes;
  return hn::TableLookupBytes(hn::LoadDup128(bytes, table.data()), indexes);
}

/// As `Candidates::of`, but it leaves the padding alone.
HWY_INLINE void toCandidates(const Grid& HWY_RESTRICT givens, Candidates& HWY_RESTRICT candidates) {
  alignas(16) static constexpr ByteTable kLowByte = {255, 1, 2, 4, 8, 16, 32, 64, 128, 0};
  alignas(16) static constexpr ByteTable kHighByte = {1, 0, 0, 0, 0, 0, 0, 0, 0, 1};
  SUDOKU_UNROLL(10)
  for (std::size_t first = 0; first < kCellCount - 1; first += hn::MaxLanes(kSomeCells)) {
    const auto digits = hn::PromoteTo(kSomeCells, hn::LoadU(kSomeDigits, &givens.digits[first]));
    const auto bits =
        (lookUp(kLowByte, digits) & hn::Set(kSomeCells, 255)) | hn::ShiftLeft<8>(lookUp(kHighByte, digits));
    hn::Store(bits, kSomeCells, &candidates.bits[first]);
  }
  candidates.set(kLastCell, givens[kLastCell] == kBlank ? DigitSet::all() : DigitSet::of(givens[kLastCell]));
}

HWY_INLINE void toGrid(const Candidates& HWY_RESTRICT solved, Grid& HWY_RESTRICT grid) {
  // Narrowed to a byte, the bit of the digit 9 saturates to 255.
  alignas(16) static constexpr ByteTable kByLowBits = {0, 1, 2, 0, 3, 0, 0, 0, 4};
  alignas(16) static constexpr ByteTable kByHighBits = {0, 5, 6, 0, 7, 0, 0, 0, 8, 0, 0, 0, 0, 0, 0, 9};
  const hn::RebindToSigned<decltype(kSomeCells)> signedCells;
  SUDOKU_UNROLL(10)
  for (std::size_t first = 0; first < kCellCount - 1; first += hn::MaxLanes(kSomeCells)) {
    const auto bits =
        hn::DemoteTo(kSomeDigits, hn::BitCast(signedCells, hn::Load(kSomeCells, &solved.bits[first])));
    const auto digits =
        lookUp(kByLowBits, bits & hn::Set(kSomeDigits, 15)) | lookUp(kByHighBits, hn::ShiftRight<4>(bits));
    hn::StoreU(digits, kSomeDigits, &grid.digits[first]);
  }
  grid[kLastCell] = solved[kLastCell].lowest();
}

// The same for any shape, where the last vector overlaps the one before it.

HWY_INLINE void toCandidates(GridView givens, ShapedCandidates& HWY_RESTRICT candidates) {
  alignas(16) static constexpr ByteTable kLowByte = {1, 2, 4, 8, 16, 32, 64, 128};
  constexpr int kStep = hn::MaxLanes(kSomeCells);
  for (int next = 0; next < givens.size(); next += kStep) {
    const int first = std::min(next, givens.size() - kStep);
    const auto digits = hn::PromoteTo(kSomeCells, hn::LoadU(kSomeDigits, givens.begin() + first));
    // The two bytes of a cell look up places that are eight apart.
    const auto places =
        (digits - hn::Set(kSomeCells, 1)) * hn::Set(kSomeCells, 0x0101) ^ hn::Set(kSomeCells, 0x0800);
    hn::StoreU(hn::IfThenElse(hn::Eq(digits, hn::Zero(kSomeCells)),
                              hn::Set(kSomeCells, ShapedCandidates::allOf(givens.shape())),
                              lookUp(kLowByte, places)),
               kSomeCells, &candidates.bits[first]);
  }
}

HWY_INLINE void toDigits(const ShapedCandidates& HWY_RESTRICT solved, int size, Digit* HWY_RESTRICT digits) {
  // Each power of two times this de Bruijn sequence has other top bits.
  constexpr std::uint16_t kSequence = 0x09af;
  alignas(16) static constexpr ByteTable kByTopBits = {1, 2, 3, 6, 4, 10, 7, 12, 16, 5, 9, 11, 15, 8, 14, 13};
  constexpr int kStep = hn::MaxLanes(kSomeCells);
  const hn::RebindToSigned<decltype(kSomeCells)> signedCells;
  for (int next = 0; next < size; next += kStep) {
    const int first = std::min(next, size - kStep);
    const auto tops =
        hn::ShiftRight<12>(hn::LoadU(kSomeCells, &solved.bits[first]) * hn::Set(kSomeCells, kSequence));
    hn::StoreU(lookUp(kByTopBits, hn::DemoteTo(kSomeDigits, hn::BitCast(signedCells, tops))), kSomeDigits,
               digits + first);
  }
}

#endif

}  // namespace sudoku::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
