// The deductions for classic 9x9 puzzles, made for 256 puzzles at once with one bit for each.
//
// A position holds no cells. It says which digits each triad may hold, a triad being the three cells that a
// box shares with a row or a column. That is 486 bits, and a cell's candidates are the digits that both of
// its triads allow. Bit k of all positions makes one vector, so an AND of two vectors takes the same step in
// every puzzle, and nothing here has a branch.
//
// `bit_guess-inl.hpp` chooses guesses in the same way, `bit_lanes-inl.hpp` turns positions into these vectors
// and back, and `search-inl.hpp` has the search around them. Triads as the variables of a solver are an idea
// of Tom Dillon's tdoku.

HWY_BEFORE_NAMESPACE();
namespace sudoku::HWY_NAMESPACE {

/// The positions of all lanes. In `BitForm` a set of digits is nine vectors, one for each digit.
template <class Form>
struct Board {
  using Vector = typename Form::Vector;
  using Digits = std::array<Vector, Form::kPlanes>;
  /// The three triads of a box that run the same way.
  using Triads = std::array<Digits, 3>;

  struct Way {
    std::array<Triads, 9> boxes;
    /// Where to guess.
    Digits guess;
    /// Makes 256 bits for each lane.
    std::array<Vector, 4> padding;
  };

  Way across;
  Way down;
};

/// What the last sweep has seen, as masks of lanes.
template <class Form>
struct SweepFlags {
  /// No contradiction has shown.
  typename Form::Vector isPossible;
  /// Every cell has its digit.
  typename Form::Vector isFull;
  /// A digit has just been placed, so another sweep would find more.
  typename Form::Vector hasChanged;
};

template <class Form>
class Sweeper {
 public:
  /// Goes over all boxes twice. A third time would mostly serve lanes that wait for a guess.
  HWY_INLINE SweepFlags<Form> sweep(Board<Form>& board) {
    // Boxes that share neither a band nor a stack follow each other, so the CPU can overlap them.
    static constexpr std::array kOrder = {0, 4, 8, 1, 5, 6, 2, 3, 7};
    SweepFlags<Form> flags{hn::Not(Form::none()), hn::Not(Form::none()), Form::none()};
    for (const int box : kOrder) deduceInBox<false>(board, box, flags);
    for (const int box : kOrder) deduceInBox<true>(board, box, flags);
    return flags;
  }

 private:
  using Vector = typename Form::Vector;
  using Digits = typename Board<Form>::Digits;
  using Triads = typename Board<Form>::Triads;
  using Three = std::array<Vector, 3>;

  /// For each box, the two others of its band, and those of its stack.
  static constexpr std::array<std::array<std::uint8_t, 4>, 9> kNeighbours = {{{1, 2, 3, 6},
                                                                              {0, 2, 4, 7},
                                                                              {0, 1, 5, 8},
                                                                              {4, 5, 0, 6},
                                                                              {3, 5, 1, 7},
                                                                              {3, 4, 2, 8},
                                                                              {7, 8, 0, 3},
                                                                              {6, 8, 1, 4},
                                                                              {6, 7, 2, 5}}};

  template <bool kIsLast>
  HWY_NOINLINE void deduceInBox(Board<Form>& board, int box, SweepFlags<Form>& flags) {
    Triads& rows = board.across.boxes[box];
    Triads& columns = board.down.boxes[box];
    const auto [left, right, above, below] = kNeighbours[box];
    deduceInTriads<kIsLast>(rows, board.across.boxes[left], board.across.boxes[right], openAcross_);
    deduceInTriads<kIsLast>(columns, board.down.boxes[above], board.down.boxes[below], openDown_);
    for (int d = 0; d < Form::kPlanes; ++d) unplaced_[d] = openAcross_[d] | openDown_[d];
    surveyCells<kIsLast>(rows, columns, flags);
    deduceInCells<kIsLast>(rows, columns, flags);
  }

  /// `left` and `right` are the other two boxes that these lines run through. `open` gets the digits that
  /// still have a choice of lines.
  template <bool kIsLast>
  HWY_INLINE void deduceInTriads(Triads& own, const Triads& left, const Triads& right, Digits& open) {
    auto odd = zeroed<Three>();
    auto twice = zeroed<Three>();
    for (int d = 0; d < Form::kPlanes; ++d) {
      // A digit can take a line only if the other boxes can take the other two lines.
      const Three a = {left[0][d], left[1][d], left[2][d]};
      const Three b = {right[0][d], right[1][d], right[2][d]};
      const Three may = {own[0][d] & hn::OrAnd(a[1] & b[2], a[2], b[1]),
                         own[1][d] & hn::OrAnd(a[0] & b[2], a[2], b[0]),
                         own[2][d] & hn::OrAnd(a[0] & b[1], a[1], b[0])};
      const Vector isOpen = open[d] = atLeastTwo(may[0], may[1], may[2]);
      SUDOKU_UNROLL(3)
      for (int line = 0; line < 3; ++line) {
        own[line][d] = may[line];
        const Vector must = hn::AndNot(isOpen, may[line]);
        twice[line] = hn::OrAnd(twice[line], odd[line], must);
        odd[line] = odd[line] ^ must;
      }
    }
    // A triad that must hold three digits has no room for any other. Seeing to that once in a sweep is
    // enough.
    if constexpr (kIsLast) return;
    Three isFull{};
    SUDOKU_UNROLL(3)
    for (int line = 0; line < 3; ++line)
      isFull[line] = Form::ifOdd(odd[line]) & Form::ifSeveral(odd[line], twice[line]);
    for (int d = 0; d < Form::kPlanes; ++d) {
      const Vector isOpen = open[d];
      SUDOKU_UNROLL(3)
      for (int line = 0; line < 3; ++line) own[line][d] = unlessBoth(own[line][d], isFull[line], isOpen);
    }
  }

  /// Finds the cells in which no digit is placed, and those with a single candidate.
  template <bool kIsLast>
  HWY_INLINE void surveyCells(const Triads& rows, const Triads& columns, SweepFlags<Form>& flags) {
    Vector oddVacant = Form::none();
    for (int row = 0; row < 3; ++row) {
      auto once = zeroed<Three>();
      auto twice = zeroed<Three>();
      auto placed = zeroed<Three>();
      SUDOKU_UNROLL(9)
      for (int d = 0; d < Form::kPlanes; ++d) {
        const Vector inRow = rows[row][d];
        const Vector isUnplaced = unplaced_[d];
        SUDOKU_UNROLL(3)
        for (int column = 0; column < 3; ++column) {
          const Vector fits = inRow & columns[column][d];
          twice[column] = hn::OrAnd(twice[column], once[column], fits);
          once[column] = once[column] | fits;
          placed[column] = orAndNot(placed[column], fits, isUnplaced);
        }
      }
      SUDOKU_UNROLL(3)
      for (int column = 0; column < 3; ++column) {
        const Vector isVacant = isVacant_[row][column] = hn::Not(Form::ifAny(placed[column]));
        isSingle_[row][column] = hn::Not(Form::ifSeveral(once[column], twice[column]));
        if constexpr (kIsLast) {
          flags.isPossible = flags.isPossible & Form::ifAny(once[column]);
          flags.isFull = hn::AndNot(isVacant, flags.isFull);
          oddVacant = oddVacant ^ isVacant;
        }
      }
    }
    if constexpr (kIsLast) {
      // There are as many vacant cells as unplaced digits, unless two digits are placed in one cell.
      // Comparing the parities shows that nearly always, for far less than counting would cost.
      Vector oddUnplaced = Form::none();
      for (int d = 0; d < Form::kPlanes; ++d) oddUnplaced = oddUnplaced ^ unplaced_[d];
      flags.isPossible = hn::AndNot(oddVacant ^ Form::ifOdd(oddUnplaced), flags.isPossible);
    }
  }

  /// An unplaced digit needs a vacant cell, and one that is a cell's single candidate goes nowhere else. A
  /// digit keeps the lines of the cells that this leaves it, which also finds hidden singles.
  template <bool kIsLast>
  HWY_INLINE void deduceInCells(Triads& rows, Triads& columns, SweepFlags<Form>& flags) {
    Vector everyDigitFits = hn::Not(Form::none());
    Vector newlyPlaced = Form::none();
    for (int d = 0; d < Form::kPlanes; ++d) {
      std::array<Three, 3> fits{};
      Vector isNaked = Form::none();
      SUDOKU_UNROLL(9)
      for (int cell = 0; cell < 9; ++cell) {
        fits[cell / 3][cell % 3] = rows[cell / 3][d] & columns[cell % 3][d];
        isNaked = hn::OrAnd(isNaked, fits[cell / 3][cell % 3], isSingle_[cell / 3][cell % 3]);
      }
      const Vector isPlaced = hn::Not(unplaced_[d]);
      const Vector isFree = hn::Not(isNaked);
      SUDOKU_UNROLL(9)
      for (int cell = 0; cell < 9; ++cell) {
        Vector& fit = fits[cell / 3][cell % 3];
        fit = andEither(fit, isPlaced, isVacant_[cell / 3][cell % 3]);
        fit = andEither(fit, isFree, isSingle_[cell / 3][cell % 3]);
      }
      Three across{};
      Three down{};
      SUDOKU_UNROLL(3)
      for (int line = 0; line < 3; ++line) {
        rows[line][d] = across[line] = hn::Or3(fits[line][0], fits[line][1], fits[line][2]);
        columns[line][d] = down[line] = hn::Or3(fits[0][line], fits[1][line], fits[2][line]);
      }
      if constexpr (kIsLast) {
        everyDigitFits = everyDigitFits & hn::Or3(across[0], across[1], across[2]);
        const Vector isOpen =
            atLeastTwo(across[0], across[1], across[2]) | atLeastTwo(down[0], down[1], down[2]);
        newlyPlaced = orAndNot(newlyPlaced, unplaced_[d], isOpen);
      }
    }
    if constexpr (kIsLast) {
      flags.isPossible = flags.isPossible & Form::ifAll(everyDigitFits);
      flags.hasChanged = flags.hasChanged | Form::ifAny(newlyPlaced);
    }
  }

  // Of the box at hand.
  Digits openAcross_{};
  Digits openDown_{};
  Digits unplaced_{};
  std::array<Three, 3> isVacant_{};
  std::array<Three, 3> isSingle_{};
};

}  // namespace sudoku::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
