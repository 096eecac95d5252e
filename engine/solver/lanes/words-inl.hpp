// Vectors of 16-bit words. A word holds a set of digits, and each lane of a vector belongs to another puzzle.

#include <hwy/highway.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>

#include "engine/core/unroll.hpp"
#include "sudoku/grid.hpp"

HWY_BEFORE_NAMESPACE();
namespace sudoku::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

/// Vectors that must start at zero come from here, since `{}` leaves those of NEON uninitialised.
template <class Vectors>
HWY_INLINE Vectors zeroed() {
  Vectors vectors{};
#if HWY_ARCH_ARM
  std::memset(static_cast<void*>(&vectors), 0, sizeof vectors);
#endif
  return vectors;
}

using WordTag = hn::CappedTag<std::uint16_t, 32>;
using Words = hn::Vec<WordTag>;

inline constexpr WordTag kWordTag;
inline constexpr int kWordLanes = static_cast<int>(hn::MaxLanes(kWordTag));

HWY_INLINE hn::Mask<WordTag> isEmpty(Words digits) { return hn::Eq(digits, hn::Zero(kWordTag)); }
HWY_INLINE Words withoutLowest(Words digits) { return digits & (digits + hn::Set(kWordTag, 0xffff)); }

/// A bit for each lane of the mask.
template <class Tag>
HWY_INLINE std::uint64_t bitsOf(Tag tag, hn::Mask<Tag> mask) {
  if constexpr (HWY_TARGET == HWY_AVX2 && sizeof(hn::TFromD<Tag>) == 2) {
    // Highway would gather the bits of words with `pext`, which AMD runs in microcode before Zen 3.
    const hn::Rebind<std::int8_t, Tag> bytes;
    const auto words = hn::BitCast(hn::RebindToSigned<Tag>(), hn::VecFromMask(tag, mask));
    return bitsOf(bytes, hn::MaskFromVec(hn::DemoteTo(bytes, words)));
  } else {
    std::uint64_t bits = 0;
    hn::StoreMaskBits(tag, mask, reinterpret_cast<std::uint8_t*>(&bits));
    return bits;
  }
}

/// The words in a 128-bit block, which is what shuffles work in.
inline constexpr int kBlockWords = std::min(kWordLanes, 8);
using Square = std::array<Words, kBlockWords>;

#if HWY_TARGET == HWY_SCALAR

template <class WordsOf>
HWY_INLINE Square loadSquare(WordsOf wordsOf) {
  return {hn::Load(kWordTag, wordsOf(0))};
}

template <class WordsOf>
HWY_INLINE void storeSquare(const Square& square, WordsOf wordsOf) {
  hn::Store(square[0], kWordTag, wordsOf(0));
}

template <class Tag>
HWY_INLINE void storeDigits(Tag /*tag*/, hn::Vec<Tag> cells, Digit* digits) {
  *digits = static_cast<Digit>(std::bit_width(hn::GetLane(cells)));
}

#else

HWY_INLINE void transposeBlocks(Square& rows) {
  SUDOKU_UNROLL(3)
  for (int step = 0; step < 3; ++step) {
    const Square before = rows;
    SUDOKU_UNROLL(4)
    for (int i = 0; i < 4; ++i) {
      rows[2 * i] = hn::InterleaveLower(kWordTag, before[i], before[i + 4]);
      rows[2 * i + 1] = hn::InterleaveUpper(kWordTag, before[i], before[i + 4]);
    }
  }
}

/// A block of `lane`, and in each further block one of the lane that is eight further on.
template <class Tag, class WordsOf>
HWY_INLINE hn::Vec<Tag> loadBlocks(Tag tag, WordsOf wordsOf, int lane) {
  constexpr int kWidth = hn::MaxLanes(Tag());
  if constexpr (kWidth == kBlockWords) {
    return hn::Load(tag, wordsOf(lane));
  } else {
    const hn::Half<Tag> half;
    return hn::Combine(tag, loadBlocks(half, wordsOf, lane + kWidth / 2), loadBlocks(half, wordsOf, lane));
  }
}

template <class Tag, class WordsOf>
HWY_INLINE void storeBlocks(hn::Vec<Tag> blocks, Tag tag, WordsOf wordsOf, int lane) {
  constexpr int kWidth = hn::MaxLanes(Tag());
  if constexpr (kWidth == kBlockWords) {
    hn::Store(blocks, tag, wordsOf(lane));
  } else {
    const hn::Half<Tag> half;
    storeBlocks(hn::LowerHalf(half, blocks), half, wordsOf, lane);
    storeBlocks(hn::UpperHalf(half, blocks), half, wordsOf, lane + kWidth / 2);
  }
}

/// Vector i gets word i of the block at `wordsOf(lane)`, for every lane.
template <class WordsOf>
HWY_INLINE Square loadSquare(WordsOf wordsOf) {
  Square square{};
  SUDOKU_UNROLL(8)
  for (int i = 0; i < kBlockWords; ++i) square[i] = loadBlocks(kWordTag, wordsOf, i);
  transposeBlocks(square);
  return square;
}

template <class WordsOf>
HWY_INLINE void storeSquare(Square square, WordsOf wordsOf) {
  transposeBlocks(square);
  SUDOKU_UNROLL(8)
  for (int i = 0; i < kBlockWords; ++i) storeBlocks(square[i], kWordTag, wordsOf, i);
}

using ByteTable = std::array<std::uint8_t, 16>;

template <class Indexes>
HWY_INLINE Indexes lookUp(const ByteTable& table, Indexes indexes) {
  const hn::CappedTag<std::uint8_t, std::max(sizeof(Indexes), sizeof(ByteTable))> bytes;
  return hn::TableLookupBytes(hn::LoadDup128(bytes, table.data()), indexes);
}

/// Writes the digit of each cell, which has one candidate.
template <class Tag>
HWY_INLINE void storeDigits(Tag tag, hn::Vec<Tag> cells, Digit* digits) {
  // Each power of two times this de Bruijn sequence has other top bits.
  constexpr std::uint16_t kSequence = 0x09af;
  alignas(16) static constexpr ByteTable kByTopBits = {1, 2, 3, 6, 4, 10, 7, 12, 16, 5, 9, 11, 15, 8, 14, 13};
  const hn::Rebind<Digit, Tag> bytes;
  const auto tops =
      hn::BitCast(hn::RebindToSigned<Tag>(), hn::ShiftRight<12>(cells * hn::Set(tag, kSequence)));
  hn::StoreU(lookUp(kByTopBits, hn::DemoteTo(bytes, tops)), bytes, digits);
}

#endif

/// For vectors that run across the cells of one puzzle. Even a 4x4 grid fills one.
inline constexpr hn::CappedTag<std::uint16_t, 16> kCellsTag;
inline constexpr int kCellsAtOnce = static_cast<int>(hn::MaxLanes(kCellsTag));

}  // namespace sudoku::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
