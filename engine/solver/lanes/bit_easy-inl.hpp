// A short way for easy puzzles, whose sweeps cost less than starting and ending a search does. Their digits
// are transposed as they are, four bits each, and become positions and then solutions for all lanes at once.

#include <span>
#include <vector>

#include "engine/solver/lanes/lane_set.hpp"
#include "engine/solver/lanes/query.hpp"

HWY_BEFORE_NAMESPACE();
namespace sudoku::HWY_NAMESPACE {

class EasyPass {
 public:
  /// For up to `kBitLanes` puzzles. It solves only what a search would solve without a guess, so that results
  /// do not depend on whether it is used.
  HWY_NOINLINE LaneSet<kBitLanes> solve(const Digit* puzzles, std::span<const std::uint32_t> indexes,
                                        Digit* solutions) {
    for (std::size_t lane = 0; lane < indexes.size(); ++lane)
      pack(puzzles + std::size_t{kCellCount} * indexes[lane], lane);
    transposePieces(&digits_, kPieces);
    for (int box = 0; box < 9; ++box) readBox(box);

    const SweepFlags<BitForm> first = sweeper_.sweep(board_);
    const SweepFlags<BitForm> last = sweeper_.sweep(board_);
    LaneSet<kBitLanes> solved;
    hn::StoreU(first.isPossible & (first.isFull | first.hasChanged) & last.isPossible & last.isFull,
               BitForm::Tag(), solved.words.data());
    if (solutions == nullptr) return solved;

    for (int box = 0; box < 9; ++box) writeBox(box);
    transposePieces(&digits_, kPieces);
    for (std::size_t lane = 0; lane < indexes.size(); ++lane)
      unpack(lane, solutions + std::size_t{kCellCount} * indexes[lane]);
    return solved;
  }

 private:
  // A byte holds two cells. Of each 32 cells, the first 16 are in the low halves of 16 bytes and the others
  // in the high halves. The last 16 bytes have cells 64 to 79 in their low halves, and 65 to 80 in their high
  // ones.
  static constexpr int kBytes = 48;
  static constexpr int kPieces = 8 * kBytes / kPieceBits;

  static constexpr int lowCellOf(int byte) { return byte / 16 * 32 + byte % 16; }
  static constexpr int highCellOf(int byte) { return lowCellOf(byte) + (byte < 32 ? 16 : 1); }

  /// For each place of each box, the first of its four bits.
  static constexpr auto kFirstBits = [] {
    std::array<std::array<std::uint16_t, 9>, 9> bits{};
    for (const Cell cell : kCells) {
      const int index = cell.index();
      bits[cell.box()][cell.row() % 3 * 3 + cell.column() % 3] = static_cast<std::uint16_t>(
          index == 80 ? 8 * kBytes - 4 : 8 * (index / 32 * 16 + index % 16) + index % 32 / 16 * 4);
    }
    return bits;
  }();

  HWY_INLINE void pack(const Digit* cells, std::size_t lane) {
    SUDOKU_UNROLL(6)
    for (int byte = 0; byte < kBytes; byte += sizeof(Piece)) {
      Piece low;
      Piece high;
      hwy::CopyBytes<sizeof low>(cells + lowCellOf(byte), &low.raw);
      hwy::CopyBytes<sizeof high>(cells + highCellOf(byte), &high.raw);
      hn::Store(low | hn::ShiftLeft<4>(high), kPieceTag, pieceOf(lane, byte));
    }
  }

  HWY_INLINE void unpack(std::size_t lane, Digit* cells) {
    const Piece lowHalves = hn::Set(kPieceTag, 0x0f0f'0f0f'0f0f'0f0f);
    // The low halves come last, since only the last of the high halves of the last 16 bytes has been written.
    SUDOKU_UNROLL(2)
    for (const bool isHigh : {true, false}) {
      SUDOKU_UNROLL(6)
      for (int byte = 0; byte < kBytes; byte += sizeof(Piece)) {
        const Piece both = hn::Load(kPieceTag, pieceOf(lane, byte));
        const Piece half = (isHigh ? hn::ShiftRight<4>(both) : both) & lowHalves;
        hwy::CopyBytes<sizeof half>(&half.raw, cells + (isHigh ? highCellOf(byte) : lowCellOf(byte)));
      }
    }
  }

  HWY_INLINE std::uint64_t* pieceOf(std::size_t lane, int byte) {
    return reinterpret_cast<std::uint64_t*>(laneIn(&digits_, lane) + offsetOf(8 * byte));
  }

  /// As `positionOf`: a given keeps its own row and column in its box.
  HWY_INLINE void readBox(int box) {
    // For each place, the lanes whose digit has each remainder by 4, and each quotient.
    for (int place = 0; place < 9; ++place) {
      const BitVector* bits = &digits_[kFirstBits[box][place]];
      remainders_[place] = {hn::Not(bits[0] | bits[1]), hn::AndNot(bits[1], bits[0]),
                            hn::AndNot(bits[0], bits[1]), bits[0] & bits[1]};
      quotients_[place] = {hn::Not(bits[2] | bits[3]), bits[2], bits[3]};
    }
    for (int digit = 1; digit <= 9; ++digit) {
      auto inRow = zeroed<std::array<BitVector, 3>>();
      auto inColumn = zeroed<std::array<BitVector, 3>>();
      SUDOKU_UNROLL(9)
      for (int place = 0; place < 9; ++place) {
        const BitVector isHere = remainders_[place][digit % 4] & quotients_[place][digit / 4];
        inRow[place / 3] = inRow[place / 3] | isHere;
        inColumn[place % 3] = inColumn[place % 3] | isHere;
      }
      SUDOKU_UNROLL(3)
      for (int line = 0; line < 3; ++line) {
        board_.across.boxes[box][line][digit - 1] = hn::Not(inRow[(line + 1) % 3] | inRow[(line + 2) % 3]);
        board_.down.boxes[box][line][digit - 1] =
            hn::Not(inColumn[(line + 1) % 3] | inColumn[(line + 2) % 3]);
      }
    }
  }

  HWY_INLINE void writeBox(int box) {
    for (int place = 0; place < 9; ++place) {
      auto bits = zeroed<std::array<BitVector, 4>>();
      SUDOKU_UNROLL(9)
      for (int digit = 1; digit <= 9; ++digit) {
        const BitVector isHere =
            board_.across.boxes[box][place / 3][digit - 1] & board_.down.boxes[box][place % 3][digit - 1];
        SUDOKU_UNROLL(4)
        for (int bit = 0; bit < 4; ++bit)
          bits[bit] = (digit >> bit & 1) != 0 ? bits[bit] | isHere : bits[bit];
      }
      SUDOKU_UNROLL(4)
      for (int bit = 0; bit < 4; ++bit) digits_[kFirstBits[box][place] + bit] = bits[bit];
    }
  }

  std::array<BitVector, 8 * kBytes> digits_{};
  Board<BitForm> board_{};
  std::array<std::array<BitVector, 4>, 9> remainders_{};
  std::array<std::array<BitVector, 3>, 9> quotients_{};
  Sweeper<BitForm> sweeper_;
};

/// See `Kernel`.
inline std::vector<std::uint32_t> solveEasy(const Digit* puzzles, std::span<const std::uint32_t> indexes,
                                            SearchResult* results, Digit* solutions) {
  EasyPass pass;
  std::vector<std::uint32_t> left(indexes.size());
  std::size_t count = 0;
  // It pays if it solves about two puzzles in five.
  for (bool pays = true; pays && indexes.size() >= kBitLanes / 2;) {
    const auto some = indexes.first(std::min<std::size_t>(indexes.size(), kBitLanes));
    indexes = indexes.subspan(some.size());
    const LaneSet<kBitLanes> solved = pass.solve(puzzles, some, solutions);
    const std::size_t before = count;
    for (std::size_t lane = 0; lane < some.size(); ++lane) {
      results[some[lane]] = {.count = 1};
      left[count] = some[lane];
      count += solved.contains(lane) ? 0 : 1;
    }
    pays = 5 * (count - before) <= 3 * some.size();
  }
  left.resize(count);
  left.insert(left.end(), indexes.begin(), indexes.end());
  return left;
}

}  // namespace sudoku::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
