#include "engine/logic/position/house_map.hpp"

#include <algorithm>
#include <stdexcept>

namespace sudoku {
namespace {

HouseMap::Kind kindOf(CellSet cells) {
  if (cells == kRows[cells.first().row()]) return HouseMap::Kind::Row;
  if (cells == kColumns[cells.first().column()]) return HouseMap::Kind::Column;
  const bool sharesRowTwice =
      std::ranges::any_of(kRows, [&](CellSet row) { return (row & cells).hasSeveral(); });
  return sharesRowTwice ? HouseMap::Kind::Box : HouseMap::Kind::Other;
}

DigitSet placesIn(const HouseMap::Entry& house, CellSet cells) {
  DigitSet places;
  for (const Digit place : kDigits) {
    if (cells.contains(house.cells[place - 1])) places |= DigitSet::of(place);
  }
  return places;
}

}  // namespace

HouseMap::HouseMap(const Constraints& constraints) {
  if (constraints.houses().size() > kMostHouses)
    throw std::invalid_argument("the techniques cover at most " + std::to_string(kMostHouses) + " houses");
  for (const House& house : constraints.houses()) {
    Entry& entry = houses_.emplace_back(Entry{house, kindOf(house.cells), {}});
    std::copy(house.cells.begin(), CellSet::end(), entry.cells.begin());
    for (const Cell cell : house.cells) peers_[cell] |= house.cells - CellSet{cell};
  }
  for (const Cell cell : kCells) {
    for (const Digit digit : DigitSet::fromBits(constraints.allowed()[cell.index()]))
      allowedPlaces_[digit].insert(cell);
  }
  std::ranges::stable_sort(houses_, {}, &Entry::kind);
  isClassic_ = size() == 27 && peers_ == kClassicPeers && constraints.beyondHouses().empty();

  for (const Kind kind : {Kind::Box, Kind::Row, Kind::Column, Kind::Other}) {
    firstOf_[static_cast<std::size_t>(kind)] =
        static_cast<HouseId>(std::ranges::find(houses_, kind, &Entry::kind) - houses_.begin());
    for (HouseId id = 0; id < size(); ++id) {
      for (const Cell cell : houses_[id].kind == kind ? cellsOf(id) : CellSet()) {
        seatsOf_[cell].push_back({id, placesIn(houses_[id], {cell})});
      }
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
  overlapsOf_.resize(size());
  for (std::size_t index = 0; index < crossings_.size(); ++index) {
    const Crossing& crossing = crossings_[index];
    const CellSet shared = cellsOf(crossing.from) & cellsOf(crossing.into);
    overlapsOf_[crossing.from].push_back({placesIn(houses_[crossing.from], shared),
                                          placesIn(houses_[crossing.into], shared),
                                          static_cast<std::uint16_t>(index)});
    widestOverlap_ = std::max(widestOverlap_, shared.size());
  }
}

CellSet HouseMap::commonPeers(CellSet cells) const {
  CellSet common = CellSet::all();
  for (const Cell cell : cells) common &= peers_[cell];
  return common;
}

}  // namespace sudoku
