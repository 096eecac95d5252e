#include "engine/solver/lanes/lane_rules.hpp"

#include <algorithm>

namespace sudoku {

LaneRules::LaneRules(const Constraints& constraints) {
  PerCell<CellSet> inHouses = kClassicPeers;
  const auto addHouse = [&](CellSet house) {
    const Cell first = house.first();
    if (house == kRows[first.row()] || house == kColumns[first.column()] || house == kBoxes[first.box()])
      return;
    std::copy(house.begin(), CellSet::end(), houses.emplace_back().begin());
    for (const Cell cell : house) inHouses[cell] |= house;
  };
  for (const House& house : constraints.houses()) addHouse(house.cells);
  std::ranges::for_each(constraints.impliedHouses(), addHouse);

  PerCell<CellSet> all;
  for (const Cell cell : kCells) {
    all[cell] = constraints.peers(cell);
    for (CellSet rest = all[cell] - inHouses[cell]; !rest.empty();) {
      Exclusion& exclusion = exclusions.emplace_back();
      exclusion.cell = static_cast<std::uint8_t>(cell.index());
      for (std::uint8_t& other : exclusion.others) {
        other = static_cast<std::uint8_t>(rest.empty() ? kCellCount : rest.first().index());
        rest = rest.withoutFirst();
      }
    }
  }
  peers = toPeerWords(all);
}

const LaneRules& LaneRules::classic() {
  static const LaneRules kClassic;
  return kClassic;
}

}  // namespace sudoku
