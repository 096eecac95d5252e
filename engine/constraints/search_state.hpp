#pragma once

#include <cstdint>
#include <utility>

#include "engine/core/digit_set.hpp"
#include "engine/core/tables.hpp"
#include "sudoku/validator.hpp"

namespace sudoku {

/// The candidates at one node of the rule solver's search, by cell and by digit. It notes what changes, so
/// that the solver revisits only that.
class SearchState {
 public:
  SearchState() {
    candidates_.fill(DigitSet::all());
    places_.fill(CellSet::all());
  }

  /// With nothing noted as changed. The places of filled cells may be left out.
  SearchState(const PerCell<DigitSet>& candidates, const PerDigit<CellSet>& places)
      : places_(places), changedCells_(), candidates_(candidates) {}

  /// All that each digit has lost.
  const PerDigit<CellSet>& lostPlaces() const { return lostPlaces_; }
  /// The cells that have changed since the last call.
  CellSet takeChanges() { return std::exchange(changedCells_, {}); }

  DigitSet operator[](Cell cell) const { return candidates_[cell]; }
  const PerCell<DigitSet>& candidates() const { return candidates_; }
  CellSet places(Digit digit) const { return places_[digit]; }
  /// The digits of the cells that have only one.
  Grid decidedCells() const {
    Grid grid;
    for (const Cell cell : kCells)
      grid[cell] = candidates_[cell].hasSeveral() ? kBlank : candidates_[cell].lowest();
    return grid;
  }

  /// Leaves only `digits` in `cell`. Returns false if that leaves none.
  [[nodiscard]] bool keep(Cell cell, DigitSet digits) {
    const DigitSet lost = candidates_[cell] - digits;
    if (lost.empty()) return true;
    const CellSet self{cell};
    for (const Digit digit : lost) {
      places_[digit] -= self;
      lostPlaces_[digit] |= self;
    }
    changedDigits_ |= lost;
    changedCells_ |= self;
    const DigitSet left = candidates_[cell] -= lost;
    if (!left.hasSeveral()) newSingles_ |= self;
    return !left.empty();
  }

  /// Takes `digit` from all of `cells`. Returns false if that empties one.
  [[nodiscard]] bool remove(CellSet cells, Digit digit) {
    const CellSet losers = cells & places_[digit];
    if (losers.empty()) return true;
    places_[digit] -= losers;
    lostPlaces_[digit] |= losers;
    changedDigits_ |= DigitSet::of(digit);
    changedCells_ |= losers;
    for (const Cell cell : losers) {
      const DigitSet left = candidates_[cell] -= DigitSet::of(digit);
      if (left.hasSeveral()) continue;
      if (left.empty()) return false;
      newSingles_.insert(cell);
    }
    return true;
  }

  /// For a rule that declares nothing. All that is known of it is which grids it rejects, so every candidate
  /// is tried on it. Returns the cells of the contradiction, if there is one.
  [[nodiscard]] CellSet keepAcceptedBy(const Validator& rule) {
    Grid grid = decidedCells();
    if (const CellSet conflicts = rule.findConflicts(grid); !conflicts.empty()) return conflicts;
    for (const Cell cell : open_) {
      if (grid[cell] != kBlank) continue;
      DigitSet accepted;
      for (const Digit digit : candidates_[cell]) {
        grid[cell] = digit;
        if (rule.findConflicts(grid).empty()) accepted |= DigitSet::of(digit);
      }
      grid[cell] = kBlank;
      if (!keep(cell, accepted)) return {cell};
    }
    return {};
  }

 private:
  friend class RuleSearch;

  PerDigit<CellSet> places_;
  PerDigit<CellSet> lostPlaces_{};
  CellSet changedCells_ = CellSet::all();
  CellSet newSingles_;
  /// The cells whose digit has not yet been taken from their peers.
  CellSet open_ = CellSet::all();
  /// One bit for each house that still lacks the digit.
  PerDigit<std::uint64_t> openHouses_{};
  PerCell<DigitSet> candidates_;
  DigitSet changedDigits_;
  /// Those of the open houses in which the digit has two places.
  PerDigit<std::uint64_t> pairedHouses_{};
};

}  // namespace sudoku
