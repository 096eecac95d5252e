// Turns the data of single lanes into vectors with one bit for each lane, and back, in place.
//
// A lane's data lies in pieces of 128 bits, or 64 if there are no vectors. The same piece of 128 lanes is a
// square of bits, whose rows are the same block of 128 consecutive vectors. Once the squares are transposed,
// vector k holds bit k of every lane.

HWY_BEFORE_NAMESPACE();
namespace sudoku::HWY_NAMESPACE {

using BitVector = BitForm::Vector;
inline constexpr int kBitLanes = 8 * sizeof(BitVector);

inline constexpr hn::CappedTag<std::uint64_t, 2> kPieceTag;
using Piece = hn::Vec<decltype(kPieceTag)>;
inline constexpr int kPieceBits = 8 * sizeof(Piece);

/// The first byte of a lane.
HWY_INLINE std::uint8_t* laneIn(void* vectors, std::size_t lane) {
  static constexpr auto kOffsets = [] {
    std::array<std::uint16_t, kBitLanes> offsets{};
    for (std::size_t i = 0; i < kBitLanes; ++i)
      offsets[i] =
          static_cast<std::uint16_t>(i % kPieceBits * sizeof(BitVector) + i / kPieceBits * sizeof(Piece));
    return offsets;
  }();
  return static_cast<std::uint8_t*>(vectors) + kOffsets[lane];
}

/// From there, the byte that holds a bit.
constexpr std::size_t offsetOf(std::size_t bit) {
  return bit / kPieceBits * kPieceBits * sizeof(BitVector) + bit % kPieceBits / 8;
}

/// Swaps the two blocks off the diagonal in every square of 2 x `kSide` bits, whose halves lie `kApart` in
/// `rows`.
template <int kSide, int kApart>
HWY_INLINE void swapBlocks(std::array<BitVector, 8>& rows) {
  const BitVector low = hn::Set(BitForm::Tag(), ~std::uint64_t{0} / ((std::uint64_t{1} << kSide) + 1));
  SUDOKU_UNROLL(8)
  for (int i = 0; i < 8; ++i) {
    if ((i & kApart) != 0) continue;
    const BitVector upper = rows[i];
    const BitVector lower = rows[i + kApart];
    if constexpr (kHasLogicOfThree) {
      rows[i] = hn::IfVecThenElse(low, upper, hn::ShiftLeft<kSide>(lower));
      rows[i + kApart] = hn::IfVecThenElse(low, hn::ShiftRight<kSide>(upper), lower);
    } else {
      const BitVector differing = (hn::ShiftRight<kSide>(upper) ^ lower) & low;
      rows[i + kApart] = lower ^ differing;
      rows[i] = upper ^ hn::ShiftLeft<kSide>(differing);
    }
  }
}

/// Transposes squares of 8 by 8 items of `kBits`, in eight rows that lie that far apart.
template <int kBits>
HWY_INLINE void transposeEight(BitVector* first) {
  std::array<BitVector, 8> rows{};
  SUDOKU_UNROLL(8)
  for (int i = 0; i < 8; ++i) rows[i] = first[i * kBits];
  swapBlocks<kBits, 1>(rows);
  swapBlocks<2 * kBits, 2>(rows);
  swapBlocks<4 * kBits, 4>(rows);
  SUDOKU_UNROLL(8)
  for (int i = 0; i < 8; ++i) first[i * kBits] = rows[i];
}

/// Transposes the bytes in every eighth row of a square.
HWY_INLINE void transposeBytes(BitVector* first) {
#if HWY_TARGET == HWY_SCALAR
  transposeEight<8>(first);
#else
  const hn::Repartition<std::uint8_t, BitForm::Tag> bytes;
  std::array<hn::Vec<decltype(bytes)>, 16> rows{};
  SUDOKU_UNROLL(16)
  for (int i = 0; i < 16; ++i) rows[i] = hn::BitCast(bytes, first[8 * i]);
  // Four rounds of interleaving, two at a time on four rows, which then stay in registers.
  SUDOKU_UNROLL(2)
  for (int round = 0; round < 2; ++round) {
    const auto before = rows;
    SUDOKU_UNROLL(4)
    for (int i = 0; i < 4; ++i) {
      const auto a = hn::InterleaveLower(bytes, before[i], before[i + 8]);
      const auto b = hn::InterleaveUpper(bytes, before[i], before[i + 8]);
      const auto c = hn::InterleaveLower(bytes, before[i + 4], before[i + 12]);
      const auto d = hn::InterleaveUpper(bytes, before[i + 4], before[i + 12]);
      rows[4 * i] = hn::InterleaveLower(bytes, a, c);
      rows[4 * i + 1] = hn::InterleaveUpper(bytes, a, c);
      rows[4 * i + 2] = hn::InterleaveLower(bytes, b, d);
      rows[4 * i + 3] = hn::InterleaveUpper(bytes, b, d);
    }
  }
  SUDOKU_UNROLL(16)
  for (int i = 0; i < 16; ++i) first[8 * i] = hn::BitCast(BitForm::Tag(), rows[i]);
#endif
}

HWY_NOINLINE inline void transposePieces(void* vectors, int pieces) {
  for (auto* square = static_cast<BitVector*>(vectors); pieces > 0; --pieces, square += kPieceBits) {
    for (int row = 0; row < 8; ++row) transposeBytes(square + row);
    for (int row = 0; row < kPieceBits; row += 8) transposeEight<1>(square + row);
  }
}

}  // namespace sudoku::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
