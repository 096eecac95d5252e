// The lanes for classic 9x9 puzzles. Between sweeps each lane's position lies on its own, where the search
// can copy it. For a sweep all of them are transposed, in place, so that they stay in the first cache.

#include "engine/solver/lanes/lane_set.hpp"
#include "engine/solver/lanes/query.hpp"

HWY_BEFORE_NAMESPACE();
namespace sudoku::HWY_NAMESPACE {

/// One bit of a position: its byte, from the start of a lane or of a `BitPosition`, and a mask without it.
struct Bit {
  std::uint16_t inLane;
  std::uint8_t inPosition;
  std::uint8_t others;
};
constexpr Bit bitAt(int index) {
  return {static_cast<std::uint16_t>(offsetOf(index)), static_cast<std::uint8_t>(index / 8),
          static_cast<std::uint8_t>(~(1 << index % 8))};
}

/// See `Search` for what each function does.
class BitLanes {
 public:
  using State = BitPosition;
  static constexpr int kCount = kBitLanes;
  using Set = LaneSet<kCount>;
  using Outcome = SweepOutcome<kCount>;

  static constexpr int kFewDeadEnds = 2;

  static constexpr int cellCount() { return kCellCount; }
  /// The hardest known puzzles seldom get this far.
  static constexpr std::uint32_t patience() { return 768; }

  template <class Push>
  HWY_INLINE bool start(std::size_t lane, const Query& query, Push push) {
    if (query.position != nullptr) {
      load(lane, *query.position);
    } else if (query.givens != nullptr) {
      const BitPosition position = positionOf(query.givens);
      SUDOKU_UNROLL(8)
      for (int i = 0; i < 8; ++i) std::memcpy(bytesOf(lane) + offsetOf(64 * i), &position.words[i], 8);
    } else {
      BitPosition position;
      if (query.assumption.digit != kBlank || !readCandidates(query.candidates, position)) return false;
      load(lane, position);
    }
    if (query.assumption.digit != kBlank) assume(lane, query.assumption, push);
    return true;
  }

  HWY_INLINE Outcome sweep(const Set& busy) {
    return busy.size() <= kFewLanes ? sweepFew(busy) : sweepAll(busy);
  }

  /// The lane keeps the first line that is open to the digit, or the last, and `other` the rest.
  HWY_INLINE bool split(std::size_t lane, BitPosition& other, const Query& query, bool /*isCounting*/) {
    // For each way to say where, the lines of its first digit. The boxes of the columns count from 9.
    static constexpr auto kFirstLines = [] {
      std::array<std::uint8_t, 512> first{};
      for (unsigned where = 1 << 6; where < 512; ++where) {
        const int strip = std::countr_zero(where) % 6;
        first[where] =
            static_cast<std::uint8_t>(9 * (strip / 3 * 9 + boxOfStrip(strip, std::countr_zero(where >> 6))));
      }
      return first;
    }();
    std::uint8_t* const bytes = bytesOf(lane);
    const std::size_t index = kFirstLines[guessIn(bytes, BitPosition::kDown)] + lowestOf(guessIn(bytes, 0));
    const Bit* lines = linesOf(0, 0, index).data();
    if (HWY_UNLIKELY(query.variety != 0)) {
      const std::size_t side = (query.variety >> index % 64 & 1) * 2;
      split(bytes, other, lines[side], lines[1], lines[2 - side]);
    } else {
      split(bytes, other, lines[0], lines[1], lines[2]);
    }
    return true;
  }

  static HWY_INLINE void split(std::uint8_t* bytes, BitPosition& other, const Bit& outer, const Bit& middle,
                               const Bit& far) {
    // All ones or none, since no branch could be predicted. If the outer line is closed, the middle one is
    // open.
    const unsigned isOpen = 0U - (((bytes[outer.inLane] | outer.others) + 1U) >> 8);
    save(bytes, other);
    auto* const otherBytes = reinterpret_cast<std::uint8_t*>(&other);
    otherBytes[outer.inPosition] &= outer.others;
    otherBytes[middle.inPosition] &= static_cast<std::uint8_t>(middle.others | isOpen);
    bytes[middle.inLane] &= static_cast<std::uint8_t>(middle.others | ~isOpen);
    bytes[far.inLane] &= far.others;
  }

  HWY_INLINE void save(std::size_t lane, BitPosition& position) { save(bytesOf(lane), position); }

  HWY_INLINE void load(std::size_t lane, const BitPosition& position) {
    SUDOKU_UNROLL(8)
    for (int i = 0; i < kPieces; ++i)
      hn::Store(hn::Load(kPieceTag, &position.words[i * kPieceBits / 64]), kPieceTag, pieceOf(lane, i));
  }

  HWY_INLINE void writeSolution(std::size_t lane, Digit* digits) {
    BitPosition position;
    save(lane, position);
    forEachCellVector(position, [digits](int first, auto cells)
                                    HWY_ATTR { storeDigits(kCellsTag, cells, digits + first); });
  }

  HWY_NOINLINE void addToTally(std::size_t lane, CandidateTally& tally) {
    BitPosition position;
    save(lane, position);
    // All is read before anything is written, since the vectors overlap.
    constexpr std::size_t kVectors = 3 * ((27 + kCellsAtOnce - 1) / kCellsAtOnce);
    std::array<std::array<hn::Vec<decltype(kCellsTag)>, 2>, kVectors> sums{};
    auto* sum = sums.data();
    forEachCellVector(position, [&](int first, auto cells) HWY_ATTR {
      const auto once = hn::LoadU(kCellsTag, &tally.once.bits[first]);
      *sum++ = {once | cells, hn::LoadU(kCellsTag, &tally.twice.bits[first]) | (once & cells)};
    });
    sum = sums.data();
    forEachCellVector(position, [&](int first, auto /*cells*/) HWY_ATTR {
      hn::StoreU((*sum)[0], kCellsTag, &tally.once.bits[first]);
      hn::StoreU((*sum++)[1], kCellsTag, &tally.twice.bits[first]);
    });
  }

  static HWY_INLINE void writeCells(const BitPosition& position, std::uint16_t* cells) {
    writeCandidates(position, cells);
  }

 private:
  using Vector = BitForm::Vector;

  static constexpr int kPieces = 512 / kPieceBits;
  static_assert(sizeof(Board<BitForm>) == 512 * sizeof(Vector));

  /// Up to this many are swept sooner as words.
  static constexpr int kFewLanes = std::min(3 * kWordLanes, kCount / 4);

  static constexpr std::array<std::array<int, 2>, 3> kOtherLines = {{{1, 2}, {0, 2}, {0, 1}}};

  HWY_INLINE std::uint8_t* bytesOf(std::size_t lane) { return laneIn(&board_, lane); }
  HWY_INLINE std::uint64_t* pieceOf(std::size_t lane, int piece) {
    return reinterpret_cast<std::uint64_t*>(bytesOf(lane) + offsetOf(piece * kPieceBits));
  }

  static HWY_INLINE void save(const std::uint8_t* bytes, BitPosition& position) {
    SUDOKU_UNROLL(8)
    for (int i = 0; i < kPieces; ++i)
      std::memcpy(&position.words[i * kPieceBits / 64], bytes + offsetOf(i * kPieceBits), sizeof(Piece));
  }

  /// For a way, a box and a digit from 0, the bits of the three lines.
  static HWY_INLINE const std::array<Bit, 4>& linesOf(std::size_t way, std::size_t box, std::size_t digit) {
    static constexpr auto kLines = [] {
      std::array<std::array<Bit, 4>, 2 * 81> lines{};
      for (int i = 0; i < 2 * 81; ++i) {
        for (int line = 0; line < 3; ++line)
          lines[i][line] = bitAt(i / 81 * BitPosition::kDown + i % 81 / 9 * 27 + 9 * line + i % 9);
      }
      return lines;
    }();
    return kLines[81 * way + 9 * box + digit];
  }

  HWY_INLINE void forbid(std::size_t lane, Bit bit) { bytesOf(lane)[bit.inLane] &= bit.others; }
  static HWY_INLINE void forbid(BitPosition& position, Bit bit) {
    reinterpret_cast<std::uint8_t*>(&position)[bit.inPosition] &= bit.others;
  }

  static HWY_INLINE std::size_t lowestOf(unsigned bits) { return hwy::Num0BitsBelowLS1Bit_Nonzero32(bits); }

  static HWY_INLINE unsigned guessIn(const std::uint8_t* bytes, int half) {
    std::uint16_t two = 0;
    std::memcpy(&two, bytes + offsetOf(half + BitPosition::kGuess), sizeof two);
    return unsigned{two} >> BitPosition::kGuess % 8 & 511;
  }

  template <class Push>
  HWY_INLINE void assume(std::size_t lane, Assumption assumption, Push push) {
    using Place = Assumption::Place;
    static constexpr auto kCellsPlaces = [] {
      std::array<std::array<std::uint8_t, 4>, kCellCount> places{};
      for (const Cell cell : kCells) {
        const auto small = [](int number) { return static_cast<std::uint8_t>(number); };
        places[cell.index()] = {small(cell.box()), small(cell.row() % 3), small(cell.column() % 3)};
      }
      return places;
    }();
    const auto [box, row, column, unused] = kCellsPlaces[assumption.cell];
    const auto& rows = linesOf(0, box, assumption.digit - 1);
    const auto& columns = linesOf(1, box, assumption.digit - 1);
    if (assumption.place == Place::Here) {
      for (const int line : kOtherLines[row]) forbid(lane, rows[line]);
      for (const int line : kOtherLines[column]) forbid(lane, columns[line]);
      return;
    }
    if (assumption.place == Place::Elsewhere) {
      // If the digit is in no other row of the box, it is in another column of this row.
      BitPosition& other = push();
      save(lane, other);
      for (const int line : kOtherLines[row]) forbid(other, rows[line]);
      forbid(other, columns[column]);
    }
    forbid(lane, *(assumption.place == Place::InOtherColumn ? &columns[column] : &rows[row]));
  }

  HWY_NOINLINE Outcome sweepAll(const Set& busy) {
    transposePieces(&board_, kPieces);
    const SweepFlags<BitForm> found = bitSweeper_.sweep(board_);
    const Vector isBusy = hn::LoadU(BitForm::Tag(), busy.words.data());
    const Vector isAlive = isBusy & found.isPossible;
    Outcome outcome;
    hn::StoreU(isBusy ^ isAlive, BitForm::Tag(), outcome.failed.words.data());
    hn::StoreU(isAlive & found.isFull, BitForm::Tag(), outcome.solved.words.data());
    hn::StoreU(hn::AndNot(found.isFull | found.hasChanged, isAlive), BitForm::Tag(),
               outcome.stalled.words.data());
    if (outcome.stalled.size() > 0) bitGuesser_.choose(board_);
    transposePieces(&board_, kPieces);
    return outcome;
  }

  HWY_NOINLINE Outcome sweepFew(const Set& busy) {
    std::array<std::size_t, kFewLanes + kWordLanes> lanes;
    int count = 0;
    busy.forEach([&](std::size_t lane) { lanes[count++] = lane; });
    // The last lane also fills the rest of its vector.
    std::fill_n(&lanes[count], kWordLanes, lanes[count - 1]);
    Outcome outcome;
    for (int first = 0; first < count; first += kWordLanes) sweepAsWords(&lanes[first], outcome);
    return outcome;
  }

  HWY_INLINE void sweepAsWords(const std::size_t* lanes, Outcome& outcome) {
    const auto wordsAt = [&](int word) HWY_ATTR {
      return [=, this](int i) HWY_ATTR {
        return reinterpret_cast<std::uint16_t*>(bytesOf(lanes[i]) + offsetOf(16 * word));
      };
    };
    Board<WordForm> board{};
    std::array<Words, 32> words{};
    for (int word = 0; word < 32; word += kBlockWords)
      std::ranges::copy(loadSquare(wordsAt(word)), &words[word]);
    forEachField(board, [&](Words& field, int word, int shift) HWY_ATTR {
      field = hn::ShiftRightSame(words[word], shift);
      if (shift > 16 - 9) field = field | hn::ShiftLeftSame(words[word + 1], 16 - shift);
      field = field & hn::Set(kWordTag, 511);
    });

    const SweepFlags<WordForm> found = wordSweeper_.sweep(board);
    const auto lanesOf = [](Words mask) HWY_ATTR { return bitsOf(kWordTag, hn::MaskFromVec(mask)); };
    const auto add = [&](std::uint64_t some, Set& set) {
      for (; some != 0; some &= some - 1) set.insert(lanes[std::countr_zero(some)]);
    };
    const std::uint64_t stalled = lanesOf(hn::AndNot(found.isFull | found.hasChanged, found.isPossible));
    add(lanesOf(hn::Not(found.isPossible)), outcome.failed);
    add(lanesOf(found.isPossible & found.isFull), outcome.solved);
    add(stalled, outcome.stalled);
    if (stalled != 0) wordGuesser_.choose(board);

    words = zeroed<decltype(words)>();
    forEachField(board, [&](Words field, int word, int shift) HWY_ATTR {
      words[word] = words[word] | hn::ShiftLeftSame(field, shift);
      if (shift > 16 - 9) words[word + 1] = hn::ShiftRightSame(field, 16 - shift);
    });
    for (int word = 0; word < 32; word += kBlockWords) {
      Square square{};
      std::copy_n(&words[word], kBlockWords, square.begin());
      storeSquare(square, wordsAt(word));
    }
  }

  /// Calls `visit(field, word, shift)` with each set of digits, and where it starts in a position.
  template <class Visit>
  static HWY_INLINE void forEachField(Board<WordForm>& board, Visit visit) {
    for (int half = 0; half < 2; ++half) {
      Board<WordForm>::Way& way = half == 0 ? board.across : board.down;
      SUDOKU_UNROLL(28)
      for (int i = 0; i < 28; ++i)
        visit(i < 27 ? way.boxes[i / 3][i % 3][0] : way.guess[0], 16 * half + 9 * i / 16, 9 * i % 16);
    }
  }

  Board<BitForm> board_{};
  Sweeper<BitForm> bitSweeper_;
  Guesser<BitForm> bitGuesser_;
  Sweeper<WordForm> wordSweeper_;
  Guesser<WordForm> wordGuesser_;
};

}  // namespace sudoku::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
