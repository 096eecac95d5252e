#include "engine/rules/constraints.hpp"

#include <algorithm>

namespace sudoku {

Constraints::Constraints(const ValidationEngine& engine) {
  for (const auto& validator : engine.validators()) {
    if (!validator->declare(*this)) undeclared_.push_back(validator.get());
  }
}

void Constraints::addHouse(House house) {
  if (std::ranges::find(houses_, house.cells, &House::cells) != houses_.end()) return;
  addExclusion(house.cells);
  houses_.push_back(std::move(house));
}

void Constraints::addExclusion(CellSet cells) {
  for (const Cell cell : cells) peers_[cell] |= cells - CellSet{cell};
}

Constraints::Pruners Constraints::makePruners() const {
  Pruners pruners;
  for (const PrunerFactory& factory : factories_) factory(*this, pruners);
  return pruners;
}

}  // namespace sudoku
