#include "engine/logic/position/house_map.hpp"

#include <algorithm>
#include <stdexcept>

#include "engine/core/once.hpp"

namespace sudoku {
namespace {

HouseMap::Kind kindOf(CellSet cells) {
  if (kRows[cells.first().row()].contains(cells)) return HouseMap::Kind::Row;
  if (kColumns[cells.first().column()].contains(cells)) return HouseMap::Kind::Column;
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

std::vector<House> listHouses(Shape shape) {
  std::vector<House> houses;
  for (int kind = 0; kind < 3; ++kind) {
    for (int number = 0; number < shape.side(); ++number) {
      House& house = houses.emplace_back(House{{"RCB"[kind], static_cast<char>('1' + number)}, {}});
      for (int place = 0; place < shape.side(); ++place) {
        const int cell = cellInHouse(shape, kind, number, place);
        house.cells.insert(Cell(cell / shape.side(), cell % shape.side()));
      }
    }
  }
  return houses;
}

}  // namespace

HouseMap::HouseMap(const Constraints& constraints, int ceiling) : HouseMap({}, constraints.houses()) {
  for (const Cell cell : constraints.hasRestrictions() ? cells_ : CellSet()) {
    for (const Digit digit : DigitSet::all() - DigitSet::fromBits(constraints.allowed()[cell.index()]))
      allowedPlaces_[digit].erase(cell);
  }
  if (!constraints.beyondHouses().empty())
    deductions_ = std::make_shared<const Deductions>(constraints, ceiling);
  isClassic_ = size() == 27 && peers_ == kClassicPeers && deductions_ == nullptr;
}

const HouseMap& HouseMap::of(Shape shape) {
  if (shape.isClassic()) return makeOnce([] { return HouseMap({}, listHouses({})); });
  const std::vector<HouseMap>& all = makeOnce([] {
    std::vector<HouseMap> maps;
    for (const int side : {4, 6, 8}) {
      for (const Shape each : shapesWithSide(side)) maps.push_back(HouseMap(each, listHouses(each)));
    }
    return maps;
  });
  return *std::ranges::find(all, shape, &HouseMap::shape);
}

Grid HouseMap::embed(GridView grid) const {
  if (shape_.isClassic()) return grid.classic();
  Grid embedded;
  for (const Cell cell : cells_) embedded[cell] = grid[numberOf(cell)];
  return embedded;
}

HouseMap::HouseMap(Shape shape, std::span<const House> houses) : shape_(shape) {
  if (houses.size() > kMostHouses)
    throw std::invalid_argument("the techniques cover at most " + std::to_string(kMostHouses) + " houses");
  for (const House& house : houses) {
    Entry& entry = houses_.emplace_back(Entry{house, kindOf(house.cells), {}});
    entry.cells.fill(kCells.back());
    std::copy(house.cells.begin(), CellSet::end(), entry.cells.begin());
    for (const Cell cell : house.cells) peers_[cell] |= house.cells - CellSet{cell};
  }
  cells_ = CellSet::where([&](Cell cell) { return std::max(cell.row(), cell.column()) < shape.side(); });
  for (const Digit digit : digits()) allowedPlaces_[digit] = cells_;
  std::ranges::stable_sort(houses_, {}, &Entry::kind);

  for (const Kind kind : {Kind::Box, Kind::Row, Kind::Column, Kind::Other}) {
    firstOf_[static_cast<std::size_t>(kind)] =
        static_cast<HouseId>(std::ranges::find(houses_, kind, &Entry::kind) - houses_.begin());
    for (HouseId id = 0; id < size(); ++id) {
      for (const Cell cell : houses_[id].kind == kind ? cellsOf(id) : CellSet()) {
        housesOf_[cell].push_back({id, placesIn(houses_[id], {cell})});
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

}  // namespace sudoku
