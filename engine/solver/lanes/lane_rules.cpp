#include "engine/solver/lanes/lane_rules.hpp"

#include <algorithm>

namespace sudoku {
namespace {

constexpr PerCell<CellWords> kClassicPeerWords = toPeerWords(kClassicPeers);

LaneRules::Cells cellsOf(CellSet house) {
  LaneRules::Cells cells;
  std::copy(house.begin(), CellSet::end(), cells.begin());
  return cells;
}

/// `isWorthwhile` gets a cell outside the house, and those that it sees there.
void watch(CellSet house, const PerCell<CellSet>& peers, auto isWorthwhile,
           std::vector<LaneRules::WatchedHouse>& all) {
  LaneRules::WatchedHouse watched{cellsOf(house), {}};
  for (const Cell cell : CellSet::all() - house) {
    if (!isWorthwhile(cell, peers[cell] & house)) continue;
    LaneRules::OutsideCell outside{static_cast<std::uint16_t>(LaneRules::kScale * cell.index()), {}};
    for (int i = 0; i < 9; ++i)
      outside.unseen[i / 3] |=
          static_cast<std::uint16_t>(peers[cell].contains(watched.cells[i]) ? 0 : LaneRules::kScale << i % 3);
    watched.outsideCells.push_back(outside);
  }
  if (!watched.outsideCells.empty()) all.push_back(std::move(watched));
}

}  // namespace

LaneRules::LaneRules(const Constraints& constraints) {
  PerCell<CellSet> all;
  for (const Cell cell : kCells) all[cell] = constraints.peers(cell);
  peers = all == kClassicPeers ? kClassicPeerWords : toPeerWords(all);
  if (constraints.hasRestrictions()) allowed = constraints.allowed();
  if (all == kClassicPeers) return;

  PerCell<CellSet> inHouses = kClassicPeers;
  for (const CellSet house : constraints.listAllHouses()) {
    const Cell first = house.first();
    if (house == kRows[first.row()] || house == kColumns[first.column()] || house == kBoxes[first.box()])
      continue;
    houses.push_back(cellsOf(house));
    for (const Cell cell : house) inHouses[cell] |= house;
  }

  // Nearly every cell sees two of any house, which pays only where there are few.
  const int leastSeen = houses.size() > 2 ? 3 : 2;
  for (const Cells& house : houses)
    watch(
        setOf(house), all, [&](Cell /*cell*/, CellSet seen) { return seen.size() >= leastSeen; }, watched);
  // Watching the lines too would save a few more guesses, and cost more than they do.
  for (const CellSet box : kBoxes)
    watch(
        box, all, [&](Cell cell, CellSet seen) { return !inHouses[cell].contains(seen); }, watched);
}

}  // namespace sudoku
