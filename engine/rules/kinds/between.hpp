#pragma once

#include "engine/constraints/search_state.hpp"
#include "engine/rules/rule.hpp"

namespace sudoku {

class BetweenRule final : public Rule {
 public:
  BetweenRule()
      : Rule({.name = "between",
              .meaning =
                  "The digits on a line between two circles lie strictly between the digits in the circles.",
              .title = "Between Lines",
              .noun = "between line",
              .cells = {3, kCellCount},
              .fPuzzlesKey = "betweenline"}) {}

  CellSet findConflicts(const Mark& mark, const Grid& grid) const override {
    const Line line(mark);
    const auto [low, high] = std::minmax({grid[line.first], grid[line.last]});
    CellSet conflicts;
    for (const Cell cell : filledOf(grid, line.inside)) {
      if (low != kBlank && (grid[cell] <= low || grid[cell] >= high))
        conflicts |= {line.first, cell, line.last};
    }
    return conflicts;
  }

  bool declare(const Mark& mark, Constraints& constraints) const override {
    const Line line(mark);
    for (const Cell cell : line.inside) constraints.addExclusion({line.first, cell, line.last});
    constraints.addPruning([line](const Constraints& /*all*/) { return std::make_unique<Line>(line); });
    return true;
  }

  std::string state(const Mark& mark, const CellNamer& name) const override {
    const Line line(mark);
    return listInWords(line.inside, name) + " must lie strictly between " + name(line.first) + " and " +
           name(line.last);
  }

  Figures draw(const Mark& mark) const override {
    return {LineFigure{
        .cells = mark.cells, .isThick = false, .start = LineFigure::Tip::Ring, .end = LineFigure::Tip::Ring}};
  }

 private:
  struct Line final : Pruner {
    explicit Line(const Mark& mark)
        : first(mark.cells.front()),
          last(mark.cells.back()),
          inside(setOf(mark.cells) - CellSet{first, last}) {}

    CellSet scope() const override { return inside | CellSet{first, last}; }

    bool prune(SearchState& state) const override {
      DigitSet forFirst;
      DigitSet forLast;
      DigitSet forInside;
      addSupport(state, first, last, forFirst, forLast, forInside);
      addSupport(state, last, first, forLast, forFirst, forInside);
      return state.keep(first, forFirst) && state.keep(last, forLast) &&
             std::ranges::all_of(inside, [&](Cell cell) { return state.keep(cell, forInside); });
    }

    /// Adds the digits that are possible if `low` is the lower end.
    void addSupport(const SearchState& state, Cell low, Cell high, DigitSet& forLow, DigitSet& forHigh,
                    DigitSet& forInside) const {
      const DigitSet span = DigitSet::between(state[low].lowest() + 1, state[high].highest() - 1);
      int lowAtMost = 9;
      int highAtLeast = 1;
      for (const Cell cell : inside) {
        const DigitSet digits = state[cell] & span;
        if (digits.empty()) return;
        lowAtMost = std::min(lowAtMost, digits.highest() - 1);
        highAtLeast = std::max(highAtLeast, digits.lowest() + 1);
      }
      forLow |= DigitSet::between(1, lowAtMost);
      forHigh |= DigitSet::between(highAtLeast, 9);
      forInside |= span;
    }

    Cell first;
    Cell last;
    CellSet inside;
  };
};

}  // namespace sudoku
