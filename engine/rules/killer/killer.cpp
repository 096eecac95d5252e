#include "engine/rules/killer/killer.hpp"

#include <algorithm>

#include "engine/rules/distinct.hpp"
#include "engine/rules/killer/combinations.hpp"
#include "engine/rules/killer/derived_sums.hpp"
#include "engine/rules/killer/sum_pruners.hpp"

namespace sudoku {

CellSet KillerValidator::findConflicts(const Grid& grid) const {
  CellSet conflicts;
  for (const Cage& cage : cages_) {
    conflicts |= findRepeats(grid, cage.cells);
    if (!cage.sum) continue;

    CellSet filled;
    DigitSet used;
    int missing = *cage.sum;
    for (const Cell cell : cage.cells) {
      if (grid[cell] != kBlank) filled.insert(cell);
      used |= DigitSet::of(grid[cell]);
      missing -= grid[cell];
    }
    const auto rests = combinationsOf((cage.cells - filled).size(), missing);
    if (std::ranges::all_of(rests, [&](DigitSet rest) { return rest.meets(used); })) conflicts |= filled;
  }
  return conflicts;
}

bool KillerValidator::declare(Constraints& constraints) const {
  for (const Cage& cage : cages_) {
    if (cage.cells.size() == 9)
      constraints.addHouse({"the cage at " + cage.cells.first().name(), cage.cells});
    constraints.addExclusion(cage.cells);
  }
  constraints.addPruning([this](const Constraints& all, Constraints::Pruners& pruners) {
    for (const Sum& sum : deriveSums(cages_, all.houses())) pruners.push_back(makeSumPruner(sum, all));
  });
  return true;
}

}  // namespace sudoku
