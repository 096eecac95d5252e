#pragma once

#include <algorithm>

#include "engine/constraints/search_state.hpp"
#include "engine/rules/rule.hpp"

namespace sudoku {

/// Its cells are usually four round a corner, but may be any.
class QuadrupleRule final : public Rule {
 public:
  QuadrupleRule()
      : Rule({.name = "quadruple",
              .meaning =
                  "The digits in a circle all occur in the four cells around it, as often as each is listed.",
              .title = "Quadruples",
              .noun = "quadruple",
              .demand = "must include",
              .cells = {1, 9},
              .valueCount = {1, 9},
              .values = {1, 9},
              .fPuzzlesKey = "quadruple"}) {}

  std::string findNonsense(const Mark& mark) const override {
    const std::string nonsense = Rule::findNonsense(mark);
    return nonsense.empty() && mark.values.size() > mark.cells.size() ? "has more values than cells"
                                                                      : nonsense;
  }

  /// All filled cells, if the blanks are too few for the values that are missing.
  CellSet findConflicts(const Mark& mark, const Grid& grid) const override {
    std::vector<int> missing = mark.values;
    std::size_t blanks = 0;
    for (const Cell cell : mark.cells) {
      blanks += grid[cell] == kBlank ? 1 : 0;
      if (const auto found = std::ranges::find(missing, grid[cell]); found != missing.end())
        missing.erase(found);
    }
    return missing.size() > blanks ? filledOf(grid, setOf(mark.cells)) : CellSet();
  }

  bool declare(const Mark& mark, Constraints& constraints) const override {
    constraints.addPruning([&mark](const Constraints& all) { return std::make_unique<Pruning>(mark, all); });
    return true;
  }

  Figures draw(const Mark& mark) const override {
    std::string digits;
    for (const int value : mark.values) digits += std::to_string(value);
    if (mark.cells.size() != 4) return {};
    return {BadgeFigure{mark.cells, BadgeFigure::Style::Hollow, digits}};
  }

 private:
  class Pruning final : public Pruner {
   public:
    Pruning(const Mark& mark, const Constraints& constraints)
        : cells_(setOf(mark.cells)), constraints_(constraints) {
      for (const int value : mark.values) {
        ++times_[static_cast<Digit>(value)];
        values_ |= DigitSet::of(static_cast<Digit>(value));
      }
    }

    CellSet scope() const override { return cells_; }

    bool prune(SearchState& state) const override {
      CellSet open;
      PerDigit<int> missing = times_;
      for (const Cell cell : cells_) {
        if (state[cell].hasSeveral()) {
          open.insert(cell);
        } else {
          --missing[state[cell].lowest()];
        }
      }
      int allMissing = 0;
      DigitSet wanted;
      CellSet useful;
      for (const Digit digit : values_) {
        if (missing[digit] <= 0) continue;
        const CellSet places = state.places(digit) & open;
        allMissing += missing[digit];
        wanted |= DigitSet::of(digit);
        useful |= places;
        if (!fill(state, places, missing[digit], DigitSet::of(digit)) ||
            !state.remove(constraints_.commonPeers(places), digit))
          return false;
      }
      return fill(state, useful, allMissing, wanted);
    }

   private:
    /// `count` of `cells` must hold one of `digits`.
    static bool fill(SearchState& state, CellSet cells, int count, DigitSet digits) {
      if (cells.size() != count) return cells.size() > count;
      return std::ranges::all_of(cells, [&](Cell cell) { return state.keep(cell, digits); });
    }

    CellSet cells_;
    const Constraints& constraints_;
    PerDigit<int> times_{};
    DigitSet values_;
  };
};

}  // namespace sudoku
