#pragma once

#include "engine/logic/position/step.hpp"

namespace sudoku {

/// A puzzle on its way to the solution: the digits so far, and the pencil marks in the other cells.
class Position {
 public:
  /// The map must outlive the position. A smaller puzzle must be embedded.
  Position(const HouseMap& map, const Grid& puzzle);

  const HouseMap& map() const { return *map_; }
  const Grid& grid() const { return grid_; }
  /// The empty cells.
  CellSet open() const { return open_; }
  /// None for a filled cell.
  DigitSet operator[](Cell cell) const { return candidates_[cell]; }
  /// The same, but a filled cell has its digit.
  DigitSet possibleIn(Cell cell) const { return candidates_[cell] | DigitSet::of(grid_[cell]); }
  CellSet places(Digit digit) const { return places_[digit]; }
  const PerDigit<CellSet>& places() const { return places_; }

  DigitSet digitsIn(CellSet cells) const {
    DigitSet digits;
    for (const Cell cell : cells) digits |= candidates_[cell];
    return digits;
  }

  /// The digits that have one place left in the house.
  DigitSet hiddenSinglesIn(const HouseMap::Entry& house) const {
    DigitSet once;
    DigitSet twice;
    for (const Cell cell : house.cells) {
      twice |= once & candidates_[cell];
      once |= candidates_[cell];
    }
    return once - twice;
  }

  /// The digits that it lacks, and has no place for.
  DigitSet impossibleIn(const HouseMap::Entry& house) const {
    DigitSet possible;
    for (const Cell cell : house.cells) possible |= possibleIn(cell);
    return map_->digits() - possible;
  }

  /// The cells that have from `least` to `most` candidates. Each is from 1 to 3, or `most` is 9.
  CellSet cellsWith(int least, int most) const {
    // Those with at least one, two, three and four.
    std::array<CellSet, 4> reaching{};
    for (const CellSet places : places_) {
      for (std::size_t i = reaching.size() - 1; i > 0; --i) reaching[i] |= reaching[i - 1] & places;
      reaching[0] |= places;
    }
    return reaching[least - 1] - (most < 9 ? reaching[most] : CellSet());
  }

  /// Adds to the step's eliminations those of `digits` that `cells` still have.
  void noteEliminations(Step& step, CellSet cells, DigitSet digits) const {
    for (const Digit digit : digits) step.eliminations[digit] |= cells & places_[digit];
  }

  void eliminate(CellSet cells, Digit digit) {
    for (const Cell cell : cells& places_[digit]) candidates_[cell] -= DigitSet::of(digit);
    places_[digit] -= cells;
  }

  void apply(const Step& step) {
    if (step.placement) return place(*step.placement);
    for (const Digit digit : kDigits) eliminate(step.eliminations[digit], digit);
  }

  /// Places singles until none is left. Returns false at a contradiction.
  bool fillSingles();

  void place(Candidate placed) {
    grid_[placed.cell] = placed.digit;
    open_.erase(placed.cell);
    for (CellSet& places : places_) places &= open_;
    candidates_[placed.cell] = {};
    eliminate(map_->peers(placed.cell), placed.digit);
  }

 private:
  bool fillNakedSingles();

  PerDigit<CellSet> places_;
  CellSet open_;
  const HouseMap* map_;
  PerCell<DigitSet> candidates_;
  Grid grid_;
};

}  // namespace sudoku
