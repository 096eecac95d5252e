#include "engine/logic/house_map.hpp"

#include <algorithm>

namespace sudoku {
namespace {

HouseMap::Kind kindOf(CellSet cells) {
  if (cells == kRows[cells.first().row()]) return HouseMap::Kind::Row;
  if (cells == kColumns[cells.first().column()]) return HouseMap::Kind::Column;
  const bool isCompact = std::ranges::any_of(kRows, [&](CellSet row) { return (row & cells).hasSeveral(); });
  return isCompact ? HouseMap::Kind::Box : HouseMap::Kind::Other;
}

}  // namespace

HouseMap::HouseMap(const Constraints& constraints) {
  for (const House& house : constraints.houses()) {
    Entry& entry = houses_.emplace_back(Entry{house, kindOf(house.cells), {}});
    std::copy(house.cells.begin(), CellSet::end(), entry.cells.begin());
    for (const Cell cell : house.cells) peers_[cell] |= house.cells - CellSet{cell};
  }
  std::ranges::stable_sort(houses_, {}, &Entry::kind);
  isClassic_ = size() == 27 && peers_ == kClassicPeers && constraints.beyondHouses().empty();

  for (const Kind kind : {Kind::Box, Kind::Row, Kind::Column, Kind::Other}) {
    for (HouseId id = 0; id < size(); ++id) {
      for (const Cell cell : houses_[id].kind == kind ? cellsOf(id) : CellSet())
        housesOf_[cell].push_back(id);
    }
  }

  const auto cross = [&](HouseId a, HouseId b) { return a != b && (cellsOf(a) & cellsOf(b)).hasSeveral(); };
  for (HouseId from = 0; from < size(); ++from) {
    for (HouseId into = 0; into < size(); ++into) {
      if (!cross(from, into)) continue;
      Crossing& crossing = crossings_.emplace_back(Crossing{from, into, {}});
      for (HouseId other = 0; other < size(); ++other) {
        if (houses_[other].kind == houses_[from].kind && cross(other, into) &&
            !cellsOf(other).meets(cellsOf(from)))
          crossing.siblings.push_back(other);
      }
    }
  }
  std::ranges::stable_sort(crossings_, {}, [&](const Crossing& crossing) {
    return std::pair(houses_[crossing.from].kind, houses_[crossing.into].kind);
  });
}

HouseId HouseMap::firstOf(Kind kind) const {
  return static_cast<HouseId>(std::ranges::find(houses_, kind, &Entry::kind) - houses_.begin());
}

CellSet HouseMap::commonPeers(CellSet cells) const {
  CellSet common = CellSet::all();
  for (const Cell cell : cells) common &= peers_[cell];
  return common;
}

}  // namespace sudoku
