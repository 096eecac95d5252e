#pragma once

#include <algorithm>

#include "engine/constraints/combinations.hpp"
#include "engine/constraints/search_state.hpp"
#include "engine/rules/rule.hpp"

namespace sudoku {

class SandwichRule final : public Rule {
 public:
  SandwichRule()
      : Rule({.name = "sandwich",
              .meaning = "A number beside a row or column is the sum of the digits between its 1 and its 9.",
              .noun = "sandwich",
              .demand = "must have between their 1 and their 9 digits that add up to",
              .cells = {9, 9},
              .valueCount = {1, 1},
              .values = {0, kLargestSum},
              .fPuzzlesKey = "sandwichsum"}) {}

  std::string findNonsense(const Mark& mark) const override {
    if (std::string nonsense = Rule::findNonsense(mark); !nonsense.empty()) return nonsense;
    const CellSet cells = setOf(mark.cells);
    const bool isLine = cells == kRows[cells.first().row()] || cells == kColumns[cells.first().column()];
    const bool isInOrder =
        std::ranges::is_sorted(mark.cells) || std::ranges::is_sorted(mark.cells, std::greater());
    return isLine && isInOrder ? "" : "is not a whole row or column, in order";
  }

  /// The filled cells from a 1 to a 9, if their sum is wrong or out of reach.
  CellSet findConflicts(const Mark& mark, const Grid& grid) const override {
    CellSet conflicts;
    for (int first = 0; first < 9; ++first) {
      Range filling;
      for (int last = first + 1; last < 9; ++last) {
        const Digit digit = grid[mark.cells[last]];
        if ((DigitSet::of(grid[mark.cells[first]]) | DigitSet::of(digit)) == kCrusts &&
            !filling.contains(mark.values[0]))
          conflicts |= filledOf(grid, setOf(std::span(mark.cells).subspan(first, last - first + 1)));
        filling.least += digit == kBlank ? 1 : digit;
        filling.most += digit == kBlank ? 9 : digit;
      }
    }
    return conflicts;
  }

  bool declare(const Mark& mark, Constraints& constraints) const override {
    constraints.addPruning([&mark](const Constraints& /*all*/) { return std::make_unique<Pruning>(mark); });
    return true;
  }

  Figures draw(const Mark& mark) const override {
    return {MarginFigure{mark.cells, std::to_string(mark.values[0]), offsetOf(mark.cells[0], mark.cells[1])}};
  }

 private:
  static constexpr DigitSet kCrusts = DigitSet::of(1) | DigitSet::of(9);

  /// Tries each filling in each place.
  class Pruning final : public Pruner {
   public:
    explicit Pruning(const Mark& mark) : cells_(mark.cells) {
      for (int size = 0; size <= 7; ++size) {
        for (const DigitSet filling : combinationsOf(size, mark.values[0])) {
          if (!filling.meets(kCrusts)) fillings_[size].push_back(filling);
        }
      }
    }

    CellSet scope() const override { return setOf(cells_); }

    bool prune(SearchState& state) const override {
      Line digits;
      for (int i = 0; i < 9; ++i) digits[i] = state[cells_[i]];
      Line supported;
      for (int first = 0; first < 8; ++first) {
        if (!digits[first].meets(kCrusts)) continue;
        for (int last = first + 1; last < 9; ++last) {
          if (!digits[last].meets(kCrusts)) continue;
          for (const DigitSet filling : fillings_[last - first - 1])
            tryFilling(digits, {first, last}, filling, supported);
        }
      }
      for (int i = 0; i < 9; ++i) {
        if (!state.keep(cells_[i], supported[i])) return false;
      }
      return true;
    }

   private:
    using Line = std::array<DigitSet, 9>;

    static void tryFilling(Line digits, Range crusts, DigitSet filling, Line& supported) {
      const DigitSet rest = DigitSet::all() - kCrusts - filling;
      DigitSet present;
      for (int i = 0; i < 9; ++i) {
        digits[i] &= i == crusts.least || i == crusts.most ? kCrusts : crusts.contains(i) ? filling : rest;
        if (digits[i].empty()) return;
        present |= digits[i];
      }
      if (present != DigitSet::all()) return;
      for (int i = 0; i < 9; ++i) supported[i] |= digits[i];
    }

    std::vector<Cell> cells_;
    /// By their size.
    std::array<std::vector<DigitSet>, 8> fillings_;
  };
};

}  // namespace sudoku
