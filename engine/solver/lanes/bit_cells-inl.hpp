// Turns a position of the bit lanes into the candidates of cells, and back.

#include "engine/core/candidates.hpp"
#include "engine/solver/lanes/bit_position.hpp"

HWY_BEFORE_NAMESPACE();
namespace sudoku::HWY_NAMESPACE {

#if HWY_TARGET == HWY_SCALAR

template <class Visit>
HWY_INLINE void forEachCellVector(const BitPosition& position, Visit visit) {
  for (const Cell cell : kCells) {
    const unsigned digits =
        position.digitsAt(BitPosition::rowOf(cell)) & position.digitsAt(BitPosition::columnOf(cell));
    visit(cell.index(), hn::Set(kCellsTag, static_cast<std::uint16_t>(digits)));
  }
}

#else

/// How to bring the triads of a band's 27 cells to the top of their words, from 16 bytes that hold them all.
struct TriadLookup {
  std::array<std::uint16_t, 32> bytes;
  std::array<std::uint16_t, 32> factors;
};
inline constexpr std::array kFirstByteOfBand = {0, 10, 16};
inline constexpr auto kTriadLookups = [] {
  std::array<std::array<TriadLookup, 2>, 3> lookups{};
  for (const Cell cell : kCells) {
    for (const int way : {0, 1}) {
      const int band = cell.index() / 27;
      const int bit =
          (way == 0 ? BitPosition::rowOf(cell) : BitPosition::columnOf(cell) - BitPosition::kDown) -
          8 * kFirstByteOfBand[band];
      lookups[band][way].bytes[cell.index() % 27] = static_cast<std::uint16_t>(bit / 8 * 0x0101 + 0x0100);
      lookups[band][way].factors[cell.index() % 27] = static_cast<std::uint16_t>(128 >> bit % 8);
    }
  }
  return lookups;
}();

/// Calls `visit(first, candidates)` with vectors of consecutive cells, which may overlap.
template <class Visit>
HWY_INLINE void forEachCellVector(const BitPosition& position, Visit visit) {
  const auto* words = reinterpret_cast<const std::uint16_t*>(position.words.data());
  SUDOKU_UNROLL(3)
  for (int band = 0; band < 3; ++band) {
    std::array<hn::Vec<decltype(kCellsTag)>, 2> sources{};
    SUDOKU_UNROLL(2)
    for (int way = 0; way < 2; ++way) {
      const auto low = hn::LoadDup128(kCellsTag, words + 16 * way);
      const auto high = hn::LoadDup128(kCellsTag, words + 16 * way + 8);
      sources[way] = band == 0   ? low
                     : band == 2 ? high
                                 : hn::CombineShiftRightBytes<kFirstByteOfBand[1]>(kCellsTag, high, low);
    }
    SUDOKU_UNROLL(4)
    for (int next = 0; next < 27; next += kCellsAtOnce) {
      const int first = std::min(next, 27 - kCellsAtOnce);
      const auto triads = [&](int way) HWY_ATTR {
        const TriadLookup& lookup = kTriadLookups[band][way];
        return hn::TableLookupBytes(sources[way], hn::LoadU(kCellsTag, &lookup.bytes[first])) *
               hn::LoadU(kCellsTag, &lookup.factors[first]);
      };
      visit(27 * band + first, hn::ShiftRight<7>(triads(0) & triads(1)));
    }
  }
}

#endif

/// A cell keeps the digits that both its triads allow, also if one of them is placed there.
HWY_INLINE void writeCandidates(const BitPosition& position, std::uint16_t* cells) {
  forEachCellVector(position,
                    [cells](int first, auto some) HWY_ATTR { hn::StoreU(some, kCellsTag, cells + first); });
}

/// Returns false if no position has just these solutions, as may be for a branch that another solver has
/// left.
HWY_NOINLINE inline bool readCandidates(const std::uint16_t* cells, BitPosition& position) {
  Grid givens;
  position = {};
  SUDOKU_UNROLL(81)
  for (const Cell cell : kCells) {
    const unsigned digits = cells[cell.index()];
    givens[cell] = static_cast<Digit>((digits & (digits - 1)) == 0 ? std::bit_width(digits) : 0);
    position.allowAt(BitPosition::rowOf(cell), digits);
    position.allowAt(BitPosition::columnOf(cell), digits);
  }
  const BitPosition allowed = positionOf(givens.digits.data());
  for (int i = 0; i < 8; ++i) position.words[i] &= allowed.words[i];

  Candidates implied;
  writeCandidates(position, implied.bits.data());
  unsigned surplus = 0;
  for (int i = 0; i < kCellCount; ++i)
    surplus |= givens.digits[i] == kBlank ? implied.bits[i] & ~cells[i] : 0;
  return surplus == 0;
}

}  // namespace sudoku::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
