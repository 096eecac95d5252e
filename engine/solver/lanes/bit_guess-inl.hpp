// Where the bit lanes guess. A guess settles which of a box's rows, or columns, holds a digit. It is made in
// the band or stack that is nearest to its end, where it soon fails or decides the rest.

HWY_BEFORE_NAMESPACE();
namespace sudoku::HWY_NAMESPACE {

/// A strip is a band, from 0 to 2, or a stack, from 3 to 5.
constexpr int boxOfStrip(int strip, int place) {
  return strip < 3 ? 3 * strip + place : strip - 3 + 3 * place;
}

/// Fills in the board's two `guess` fields. That of `across` gets digits, of which any will do. That of
/// `down` gets a bit for the strip, and above those six at least one for a box's place in it, of which the
/// lowest counts.
template <class Form>
class Guesser {
 public:
  HWY_NOINLINE void choose(Board<Form>& board) {
    board.down.guess = zeroed<Digits>();
    rateDigits(board);
    const std::array<Vector, 6> isChosen = chooseStrip(board.down.guess);

    // The digits that are open in each box of the chosen strip, and those that make poorer guesses.
    std::array<Digits, 3>& open = chosen_.open;
    for (int d = 0; d < Form::kPlanes; ++d) {
      auto gathered = zeroed<std::array<Vector, 5>>();
      SUDOKU_UNROLL(6)
      for (int strip = 0; strip < 6; ++strip) {
        const Strip& each = strips_[strip];
        const std::array<Vector, 5> sets = {each.open[0][d], each.open[1][d], each.open[2][d],
                                            each.halfPlaced[d], each.hasThreeLines[d]};
        SUDOKU_UNROLL(5)
        for (int i = 0; i < 5; ++i) gathered[i] = hn::OrAnd(gathered[i], sets[i], isChosen[strip]);
      }
      for (int place = 0; place < 3; ++place) open[place][d] = gathered[place];
      chosen_.halfPlaced[d] = gathered[3];
      chosen_.hasThreeLines[d] = gathered[4];
      board.across.guess[d] = hn::Or3(gathered[0], gathered[1], gathered[2]);
    }
    Digits& digits = board.across.guess;
    avoid(chosen_.halfPlaced, digits);
    avoid(chosen_.hasThreeLines, digits);

    // The first box in which one of them is open keeps those that are.
    for (int place = 0; place < 3; ++place) {
      Vector some = Form::none();
      for (int d = 0; d < Form::kPlanes; ++d) some = hn::OrAnd(some, digits[d], open[place][d]);
      const Vector isHere = Form::ifAny(some);
      for (int d = 0; d < Form::kPlanes; ++d)
        digits[d] = hn::AndNot(hn::AndNot(open[place][d], isHere), digits[d]);
      Form::insert(board.down.guess, 6 + place, isHere);
    }
  }

 private:
  using Vector = typename Form::Vector;
  using Digits = typename Board<Form>::Digits;
  using Number = typename Form::Number;

  struct Strip {
    /// For each box, the digits that have a choice of the strip's lines there.
    std::array<Digits, 3> open;
    /// Those that in some box have that choice and no other. Guesses on them make larger trees.
    Digits halfPlaced;
    /// Those that have all three lines of some box. Any other has just two ways through the strip.
    Digits hasThreeLines;
    /// How far it is from its end: its open digits, the half placed ones counted twice.
    Number distance;
  };

  HWY_INLINE void rateDigits(const Board<Form>& board) {
    for (int box = 0; box < 9; ++box) {
      for (int d = 0; d < Form::kPlanes; ++d) {
        const auto& rows = board.across.boxes[box];
        const auto& columns = board.down.boxes[box];
        strips_[box / 3].open[box % 3][d] = atLeastTwo(rows[0][d], rows[1][d], rows[2][d]);
        strips_[3 + box % 3].open[box / 3][d] = atLeastTwo(columns[0][d], columns[1][d], columns[2][d]);
      }
    }
    for (int index = 0; index < 6; ++index) {
      Strip& strip = strips_[index];
      const auto& boxes = index < 3 ? board.across.boxes : board.down.boxes;
      const Strip* crossing = &strips_[index < 3 ? 3 : 0];
      auto distance = zeroed<Number>();
      for (int d = 0; d < Form::kPlanes; ++d) {
        std::array<Vector, 3> openBothWays{};
        std::array<Vector, 3> halfPlaced{};
        Vector hasThreeLines = Form::none();
        SUDOKU_UNROLL(3)
        for (int place = 0; place < 3; ++place) {
          const auto& lines = boxes[boxOfStrip(index, place)];
          openBothWays[place] = strip.open[place][d] & crossing[place].open[index % 3][d];
          halfPlaced[place] = strip.open[place][d] ^ openBothWays[place];
          hasThreeLines = hn::OrAnd(hasThreeLines, lines[0][d] & lines[1][d], lines[2][d]);
        }
        distance.add(openBothWays, halfPlaced);
        strip.halfPlaced[d] = hn::Or3(halfPlaced[0], halfPlaced[1], halfPlaced[2]);
        strip.hasThreeLines[d] = hasThreeLines;
      }
      strip.distance = distance;
    }
  }

  /// The first of the unfinished strips that are nearest to their end. Returns a mask for each strip.
  HWY_INLINE std::array<Vector, 6> chooseStrip(Digits& guess) const {
    std::array<Vector, 6> isChosen{};
    Number least = Number::greatest();
    for (int strip = 0; strip < 6; ++strip) isChosen[strip] = least.lowerTo(strips_[strip].distance);
    Vector isBeaten = Form::none();
    for (int strip = 5; strip >= 0; --strip) {
      isChosen[strip] = hn::AndNot(isBeaten, isChosen[strip]);
      isBeaten = isBeaten | isChosen[strip];
      Form::insert(guess, strip, isChosen[strip]);
    }
    return isChosen;
  }

  /// Takes the poor digits away, unless that would leave none.
  static HWY_INLINE void avoid(const Digits& poor, Digits& digits) {
    Vector others = Form::none();
    for (int d = 0; d < Form::kPlanes; ++d) others = orAndNot(others, digits[d], poor[d]);
    const Vector hasOthers = Form::ifAny(others);
    for (int d = 0; d < Form::kPlanes; ++d) digits[d] = unlessBoth(digits[d], poor[d], hasOthers);
  }

  std::array<Strip, 6> strips_{};
  Strip chosen_{};
};

}  // namespace sudoku::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
