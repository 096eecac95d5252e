#include "tools/artwork.hpp"

#include <algorithm>

#include "engine/compiled_rules.hpp"
#include "engine/logic/ladder.hpp"
#include "engine/rules/registry.hpp"

namespace sudoku {

Artwork::Artwork(const RuleSet& rules) : cages(rules.cages), caption(describeExtraRules(rules)) {
  const Regions regions = rules.regions.value_or(kBoxes);
  for (int index = 0; index < 9; ++index) {
    for (const Cell cell : regions[index]) region[cell] = index;
  }

  const ValidationEngine engine = makeEngine({rules.names, rules.regions});
  const Constraints constraints(engine);
  for (const House& house : constraints.houses()) {
    const auto isAmong = [&](const Regions& usual) { return std::ranges::count(usual, house.cells) != 0; };
    if (isAmong(kRows) || isAmong(kColumns) || isAmong(regions)) continue;
    if (house.cells == CellSet::where([](Cell cell) { return cell.row() == cell.column(); })) {
      fallingLine = house.cells;
    } else if (house.cells == CellSet::where([](Cell cell) { return cell.row() + cell.column() == 8; })) {
      risingLine = house.cells;
    } else {
      shaded |= house.cells;
    }
  }
}

std::string difficultyLabel(const Grid& puzzle, const RuleSet& rules) {
  CompiledRules compiled(rules);
  if (!compiled.solver().constraints().beyondHouses().empty()) return {};
  // How far it lies in the last class does not matter here.
  return std::string(
      assess(compiled.houseMap(), puzzle, {.ceiling = kDifficulties.back().least - 1}).rating.difficulty());
}

}  // namespace sudoku
