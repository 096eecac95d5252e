#pragma once

#include <algorithm>

#include "engine/constraints/classic.hpp"
#include "engine/constraints/combinations.hpp"
#include "engine/rules/cage_layout.hpp"
#include "engine/rules/mark_layout.hpp"

namespace sudoku {

/// Cages may overlap and leave gaps.
class KillerRule final : public Rule {
 public:
  KillerRule()
      : Rule({.name = "killer",
              .meaning = "No digit repeats in a dashed cage.",
              .noun = "cage",
              .cells = {1, 9},
              .valueCount = {0, 1},
              .values = {1, kLargestSum},
              .member = "cages",
              .fPuzzlesKey = "killercage",
              .generatedAs = "killer",
              .leavesNoGivens = true}) {}

  MarkList marksIn(const RuleSet& rules) const override {
    MarkList marks;
    for (const Cage& cage : rules.cages)
      marks.push_back({name(), listOf(cage.cells), cage.sum ? std::vector{*cage.sum} : std::vector<int>()});
    return marks;
  }

  void addTo(RuleSet& rules, Mark mark) const override {
    rules.cages.push_back(
        {setOf(mark.cells), mark.values.empty() ? std::nullopt : std::optional(mark.values[0])});
  }

  /// The repeats, and all filled cells if the sum is wrong or out of reach.
  CellSet findConflicts(const Mark& mark, const Grid& grid) const override {
    const CellSet cells = setOf(mark.cells);
    if (mark.values.empty()) return findRepeats(grid, cells);
    const CellSet filled = filledOf(grid, cells);
    const DigitSet used = digitsIn(grid, filled);
    const auto rests = combinationsOf((cells - filled).size(), mark.values[0] - sumIn(grid, filled));
    return std::ranges::all_of(rests, [&](DigitSet rest) { return rest.meets(used); })
               ? filled
               : findRepeats(grid, cells);
  }

  bool declare(const Mark& mark, Constraints& constraints) const override {
    const CellSet cells = setOf(mark.cells);
    cells.size() == 9 ? constraints.addHouse({"the cage at " + cells.first().name(), cells})
                      : constraints.addExclusion(cells);
    if (!mark.values.empty()) constraints.addSum({cells, {}, mark.values[0]});
    return true;
  }

  std::string state(const Mark& mark, const CellNamer& name) const override {
    const std::string cells = listInWords(mark.cells, name);
    if (mark.cells.size() == 1)
      return cells + " is " + (mark.values.empty() ? "any digit" : std::to_string(mark.values[0]));
    return cells + " all differ" +
           (mark.values.empty() ? "" : " and add up to " + std::to_string(mark.values[0]));
  }

  std::string meaningOf(const MarkList& marks) const override {
    const auto withSum = std::ranges::count_if(marks, [](const Mark& mark) { return !mark.values.empty(); });
    if (withSum == 0) return Rule::meaningOf(marks);
    return Rule::meaningOf(marks) + " Its digits add up to the number in its corner" +
           (withSum < std::ssize(marks) ? ", if it has one." : ".");
  }

  Figures draw(const Mark& mark) const override {
    const CellSet cells = setOf(mark.cells);
    if (!mark.values.empty()) return {CageFigure{cells, std::to_string(mark.values[0])}};
    if (cells.size() == 9) return {ShadeFigure{cells}, CageFigure{cells, ""}};
    return {CageFigure{cells, ""}};
  }

  std::string describe(const Mark& mark) const override {
    return "cage of " + std::to_string(mark.cells.size()) +
           (mark.values.empty() ? "" : ", sum " + std::to_string(mark.values[0]));
  }

  void generate(MarkLayout& layout) const override {
    layout.rules.cages = layout.level
                             ? makeCagesWithin(*layout.level, layout.solution, layout.rules, layout.random)
                             : makeCages(layout.solution, layout.rules, layout.random, layout.guesses);
  }

  std::optional<MarkList> translate(const FPuzzlesClue& clue) const override {
    const bool hasNoSum =
        clue.key == "extraregion" || (clue.key == form().fPuzzlesKey && clue.values == std::vector{0});
    if (hasNoSum) return MarkList{{name(), clue.cells}};
    return Rule::translate(clue);
  }
};

}  // namespace sudoku
