#include "engine/rules/constraints.hpp"

#include <algorithm>
#include <stdexcept>

namespace sudoku {

Constraints::Constraints(const ValidationEngine& engine) {
  if (engine.validators().empty())
    throw std::invalid_argument("the engine has no rules; makeEngine({}) gives the classic ones");
  for (const auto& validator : engine.validators()) {
    hasOnlyHouses_ = true;
    const auto* declaring = dynamic_cast<const DeclaringValidator*>(validator.get());
    const bool isDeclared = declaring != nullptr && declaring->declare(*this);
    if (!isDeclared) undeclared_.push_back(validator.get());
    if (!isDeclared || !hasOnlyHouses_) beyondHouses_.push_back(validator.get());
  }
}

bool Constraints::hasHouse(CellSet cells) const {
  return std::ranges::find(houses_, cells, &House::cells) != houses_.end();
}

bool Constraints::hasClassicHouses() const {
  const auto hasAll = [&](const std::array<CellSet, 9>& houses) {
    return std::ranges::all_of(houses, [&](CellSet cells) { return hasHouse(cells); });
  };
  return hasAll(kRows) && hasAll(kColumns) && hasAll(kBoxes);
}

std::vector<CellSet> Constraints::extraHouses() const {
  std::vector<CellSet> extra;
  for (const House& house : houses_) {
    const Cell cell = house.cells.first();
    if (house.cells != kRows[cell.row()] && house.cells != kColumns[cell.column()] &&
        house.cells != kBoxes[cell.box()])
      extra.push_back(house.cells);
  }
  return extra;
}

void Constraints::addHouse(House house) {
  if (hasHouse(house.cells)) return;
  separate(house.cells);
  houses_.push_back(std::move(house));
}

void Constraints::addExclusion(CellSet cells) {
  hasOnlyHouses_ = false;
  separate(cells);
}

void Constraints::addPruning(PrunerFactory factory) {
  hasOnlyHouses_ = false;
  factories_.push_back(std::move(factory));
}

void Constraints::separate(CellSet cells) {
  for (const Cell cell : cells) peers_[cell] |= cells - CellSet{cell};
}

Constraints::Pruners Constraints::makePruners() const {
  Pruners pruners;
  for (const PrunerFactory& factory : factories_) factory(*this, pruners);
  return pruners;
}

}  // namespace sudoku
