// A first pass, before the lanes, that fills in hidden singles. It needs no search and no candidates, so a
// puzzle takes one bit of a vector and not sixteen: 128, 256 or 512 puzzles go through at once. Easy ones end
// here.

#if defined(SUDOKU_SINGLES_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef SUDOKU_SINGLES_INL
#undef SUDOKU_SINGLES_INL
#else
#define SUDOKU_SINGLES_INL
#endif

#include <hwy/highway.h>

#include <algorithm>
#include <bit>
#include <cstring>
#include <utility>

#include "engine/core/unroll.hpp"
#include "engine/solver/lanes/kernel.hpp"

HWY_BEFORE_NAMESPACE();
namespace sudoku::HWY_NAMESPACE {

class SinglesPass {
  static constexpr hwy::HWY_NAMESPACE::CappedTag<std::uint64_t, 8> kWords{};
  static constexpr std::size_t kWordCount = MaxLanes(kWords);

 public:
  static constexpr std::size_t kPuzzles = 64 * kWordCount;

  /// For at most `kPuzzles`. The same steps are taken whatever the other puzzles, so the results are too.
  void run(std::span<const Grid* const> puzzles, std::span<Grid* const> results, std::span<bool> solved) {
    for (std::size_t i = 0; i < puzzles.size(); ++i) pack(*puzzles[i], i);
    transpose();
    const Puzzles inConflict = markGivens();
    // Seven rounds finish nearly all puzzles that are easy. For the others, more would cost what they save.
    for (int round = 0; round < 2; ++round) {
      fill<Houses::Boxes>();
      fill<Houses::Rows>();
      fill<Houses::Columns>();
    }
    fill<Houses::Boxes>();
    tryDigit(kBlank);
    transpose();

    Slice unsolved;
    store(inConflict, unsolved);
    for (const Slice& open : open_) store(load(unsolved) | load(open), unsolved);
    for (std::size_t i = 0; i < puzzles.size(); ++i) {
      unpack(i, *results[i]);
      solved[i] = (unsolved.words[i / 64] >> i % 64 & 1) == 0;
    }
  }

 private:
  /// One bit for each puzzle.
  using Puzzles = decltype(Zero(kWords));
  struct alignas(8 * kWordCount) Slice {
    std::array<std::uint64_t, kWordCount> words;
  };

  enum class Houses { Boxes, Rows, Columns };

  /// Each differs in one bit from the one before it.
  static constexpr std::array<Digit, 9> kGrayOrder = {8, 9, 1, 3, 2, 6, 7, 5, 4};

  /// The puzzles in which a house does not yet hold some digit.
  struct Lacking {
    std::array<Slice, 9> rows;
    std::array<Slice, 9> columns;
    std::array<Slice, 9> boxes;
  };

  static HWY_INLINE Puzzles load(const Slice& slice) { return Load(kWords, slice.words.data()); }
  static HWY_INLINE void store(Puzzles puzzles, Slice& slice) { Store(puzzles, kWords, slice.words.data()); }

  // Sixteen cells of four bits make a word, and 64 such words, one from each puzzle, a square of bits. Once
  // that is transposed, each of its words holds one bit of one cell for 64 puzzles.
  static constexpr std::size_t kSquares = 6;

  Slice& bitOf(int cell, int bit) { return squares_[cell / 16][cell % 8 * 8 + cell / 8 % 2 * 4 + bit]; }

  HWY_INLINE void pack(const Grid& grid, std::size_t puzzle) {
    SUDOKU_UNROLL(5)
    for (std::size_t square = 0; square + 1 < kSquares; ++square) {
      std::array<std::uint64_t, 2> halves;
      std::memcpy(halves.data(), &grid.digits[16 * square], sizeof halves);
      squares_[square][puzzle % 64].words[puzzle / 64] = halves[0] | halves[1] << 4;
    }
    squares_.back()[puzzle % 64].words[puzzle / 64] = grid.digits.back();
  }

  HWY_INLINE void unpack(std::size_t puzzle, Grid& HWY_RESTRICT grid) const {
    constexpr std::uint64_t kLowHalves = 0x0f0f'0f0f'0f0f'0f0f;
    SUDOKU_UNROLL(5)
    for (std::size_t square = 0; square + 1 < kSquares; ++square) {
      const std::uint64_t word = squares_[square][puzzle % 64].words[puzzle / 64];
      const std::array halves = {word & kLowHalves, word >> 4 & kLowHalves};
      std::memcpy(&grid.digits[16 * square], halves.data(), 8);
      std::memcpy(&grid.digits[16 * square + 8], &halves[1], 8);
    }
    grid.digits.back() = static_cast<Digit>(squares_.back()[puzzle % 64].words[puzzle / 64]);
  }

  /// Swaps the two blocks off the diagonal in every square of 2 x `kSide` bits, whose halves lie `kApart` in
  /// `rows`.
  template <int kSide, int kApart>
  static HWY_INLINE void swapBlocks(std::array<Puzzles, 8>& rows) {
    const Puzzles low = Set(kWords, ~std::uint64_t{0} / ((std::uint64_t{1} << kSide) + 1));
    SUDOKU_UNROLL(8)
    for (int i = 0; i < 8; ++i) {
      if ((i & kApart) != 0) continue;
      const Puzzles differing = (hwy::HWY_NAMESPACE::ShiftRight<kSide>(rows[i]) ^ rows[i + kApart]) & low;
      rows[i + kApart] = rows[i + kApart] ^ differing;
      rows[i] = rows[i] ^ hwy::HWY_NAMESPACE::ShiftLeft<kSide>(differing);
    }
  }

  /// Three of the six steps of a transposition, on eight rows that lie `kStride` apart.
  template <int kStride>
  static HWY_INLINE void transposeEight(Slice* first) {
    std::array<Puzzles, 8> rows{};
    SUDOKU_UNROLL(8)
    for (int i = 0; i < 8; ++i) rows[i] = load(first[i * kStride]);
    swapBlocks<kStride, 1>(rows);
    swapBlocks<2 * kStride, 2>(rows);
    swapBlocks<4 * kStride, 4>(rows);
    SUDOKU_UNROLL(8)
    for (int i = 0; i < 8; ++i) store(rows[i], first[i * kStride]);
  }

  HWY_NOINLINE void transpose() {
    for (std::array<Slice, 64>& square : squares_) {
      for (int i = 0; i < 8; ++i) transposeEight<1>(&square[8 * i]);
      for (int i = 0; i < 8; ++i) transposeEight<8>(&square[i]);
    }
  }

  /// Sets up `open_` and `lacking_`, and returns the puzzles in which a house holds a digit twice.
  HWY_NOINLINE Puzzles markGivens() {
    std::memset(&lacking_, 0xff, sizeof lacking_);
    Puzzles twice = Zero(kWords);
    for (const Cell cell : kCells) {
      std::array<Puzzles, 4> bits{};
      SUDOKU_UNROLL(4)
      for (int bit = 0; bit < 4; ++bit) bits[bit] = load(bitOf(cell.index(), bit));
      store(Not(bits[0] | bits[1] | bits[2] | bits[3]), open_[cell.index()]);
      SUDOKU_UNROLL(9)
      for (int digit = 1; digit <= 9; ++digit) {
        Puzzles holding = Not(Zero(kWords));
        SUDOKU_UNROLL(4)
        for (int bit = 0; bit < 4; ++bit)
          holding = (digit >> bit & 1) != 0 ? holding & bits[bit] : AndNot(bits[bit], holding);
        Lacking& lacking = lacking_[digit - 1];
        const std::array houses = {&lacking.rows[cell.row()], &lacking.columns[cell.column()],
                                   &lacking.boxes[cell.box()]};
        twice = twice | AndNot(load(*houses[0]) & load(*houses[1]) & load(*houses[2]), holding);
        SUDOKU_UNROLL(3)
        for (Slice* house : houses) store(AndNot(holding, load(*house)), *house);
      }
    }
    return twice;
  }

  /// Places each digit in every house of one kind where it has just one place. It goes only where its row,
  /// column and box all lack it, so a puzzle that gets full has been solved.
  template <Houses kHouses>
  HWY_NOINLINE void fill() {
    for (const Digit digit : kGrayOrder) {
      tryDigit(digit);
      SUDOKU_UNROLL(9)
      for (int house = 0; house < 9; ++house) fillHouse<kHouses>(house, digit);
    }
  }

  /// Writes a digit into every open cell, so that closing a cell is enough to place it.
  HWY_NOINLINE void tryDigit(Digit digit) {
    for (unsigned bits = std::exchange(tried_, digit) ^ digit; bits != 0; bits &= bits - 1) {
      SUDOKU_UNROLL(81)
      for (int cell = 0; cell < kCellCount; ++cell) {
        Slice& slice = bitOf(cell, std::countr_zero(bits));
        store(load(slice) ^ load(open_[cell]), slice);
      }
    }
  }

  template <Houses kHouses>
  HWY_INLINE void fillHouse(int house, int digit) {
    const auto cellAt = [house](int i) {
      if (kHouses == Houses::Boxes) return Cell(house / 3 * 3 + i / 3, house % 3 * 3 + i % 3);
      return kHouses == Houses::Rows ? Cell(house, i) : Cell(i, house);
    };
    Lacking& lacking = lacking_[digit - 1];
    // A cell's house of this kind comes first.
    const auto housesOf = [&lacking](Cell cell) {
      std::array houses = {&lacking.boxes[cell.box()], &lacking.rows[cell.row()],
                           &lacking.columns[cell.column()]};
      std::swap(houses[0], houses[static_cast<int>(kHouses)]);
      return houses;
    };

    std::array<Puzzles, 9> fits{};
    Puzzles once = Zero(kWords);
    Puzzles twice = once;
    SUDOKU_UNROLL(9)
    for (int i = 0; i < 9; ++i) {
      const auto houses = housesOf(cellAt(i));
      fits[i] = load(open_[cellAt(i).index()]) & load(*houses[1]) & load(*houses[2]);
      twice = twice | (once & fits[i]);
      once = once | fits[i];
    }
    Slice& own = *housesOf(cellAt(0))[0];
    const Puzzles placing = AndNot(twice, once) & load(own);
    store(load(own) ^ placing, own);
    SUDOKU_UNROLL(9)
    for (int i = 0; i < 9; ++i) {
      const auto houses = housesOf(cellAt(i));
      SUDOKU_UNROLL(3)
      for (Slice* slice : {&open_[cellAt(i).index()], houses[1], houses[2]})
        store(load(*slice) ^ (fits[i] & placing), *slice);
    }
  }

  std::array<std::array<Slice, 64>, kSquares> squares_{};
  std::array<Slice, kCellCount> open_;
  std::array<Lacking, 9> lacking_;
  Digit tried_ = kBlank;
};

inline void fillSingles(std::span<const Grid* const> puzzles, std::span<Grid* const> results,
                        std::span<bool> solved) {
  SinglesPass pass;
  for (std::size_t first = 0; first < puzzles.size(); first += SinglesPass::kPuzzles) {
    pass.run(puzzles.subspan(first, std::min(SinglesPass::kPuzzles, puzzles.size() - first)),
             results.subspan(first), solved.subspan(first));
  }
}

}  // namespace sudoku::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
