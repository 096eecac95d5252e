#pragma once

#include <algorithm>

#include "engine/constraints/classic.hpp"
#include "engine/rules/mark_layout.hpp"
#include "engine/solver/rule_solver.hpp"

namespace sudoku {

/// Each region, J1 to J9, is a mark whose value is its number.
class JigsawRule final : public Rule {
 public:
  JigsawRule()
      : Rule({.name = "jigsaw",
              .meaning = "The outlined regions take the place of the boxes.",
              .noun = "region",
              .member = "regions",
              .conflictName = "region",
              .generatedAs = "jigsaw"}) {}

  MarkList marksIn(const RuleSet& rules) const override {
    MarkList marks;
    for (int index = 0; rules.regions && index < 9; ++index)
      marks.push_back({name(), listOf((*rules.regions)[index]), {index + 1}});
    return marks;
  }

  CellSet findConflicts(const Mark& mark, const Grid& grid) const override {
    return findRepeats(grid, setOf(mark.cells));
  }

  std::string state(const Mark& mark, const CellNamer& name) const override {
    return listInWords(mark.cells, name) + " all differ";
  }

  bool declare(const Mark& mark, Constraints& constraints) const override {
    constraints.addHouse({"J" + std::to_string(mark.values[0]), setOf(mark.cells)});
    return true;
  }

  /// Two regions can trade cells with the same digit, and the solution stays one. Few trades are open to one
  /// solution, so it takes turns with finding another.
  void generate(MarkLayout& layout) const override {
    constexpr int kLeastRounds = 5;
    Regions regions = kBoxes;
    const auto isBox = [](CellSet region) { return region == kBoxes[region.first().box()]; };
    for (int round = 0;; ++round) {
      tradeCells(regions, layout);
      layout.rules.regions = regions;
      if (round >= kMostRounds || (round >= kLeastRounds && std::ranges::none_of(regions, isBox))) break;
      findOtherSolution(layout);
    }
    std::ranges::sort(regions, {}, &CellSet::first);
    layout.rules.regions = regions;
  }

 private:
  static constexpr int kMostRounds = 40;

  static void tradeCells(Regions& regions, MarkLayout& layout) {
    constexpr int kTries = 60;
    for (int tries = 0; tries < kTries; ++tries) {
      CellSet& one = regions[layout.random.below(9)];
      const std::vector<Cell> border = listOf(around(one));
      const Cell taken = border[layout.random.below(static_cast<int>(border.size()))];
      CellSet& other = *std::ranges::find_if(regions, [&](CellSet region) { return region.contains(taken); });
      const Cell given = *std::ranges::find_if(
          one, [&](Cell cell) { return layout.solution[cell] == layout.solution[taken]; });
      const CellSet newOne = (one | CellSet{taken}) - CellSet{given};
      const CellSet newOther = (other | CellSet{given}) - CellSet{taken};
      if (!isConnected(newOne) || !isConnected(newOther)) continue;
      one = newOne;
      other = newOther;
    }
  }

  /// The old one stays if that takes long. So does its first digit, which the user may have chosen.
  static void findOtherSolution(MarkLayout& layout) {
    constexpr std::uint64_t kMostGuesses = 150;
    Grid guide;
    for (Digit& digit : guide.digits) digit = static_cast<Digit>(layout.random.between(1, 9));
    const ValidationEngine engine = makeEngine(layout.rules);
    layout.guesses += RuleSolver(engine)
                          .search(Candidates::of(Grid{{layout.solution.digits[0]}}),
                                  {.guesses = kMostGuesses}, {.first = &layout.solution}, &guide)
                          .guesses;
  }
};

}  // namespace sudoku
