#include "engine/constraints/constraints.hpp"

#include <algorithm>
#include <stdexcept>

#include "engine/constraints/derived_sums.hpp"
#include "engine/constraints/pair_pruners.hpp"
#include "engine/constraints/sum_pruners.hpp"

namespace sudoku {

std::string Sum::state(const CellNamer& name) const {
  const std::string start = listInWords(added, name) + (added.hasSeveral() ? " add up to " : " is ");
  if (subtracted.empty()) return start + std::to_string(total);
  const std::string other = (subtracted.hasSeveral() ? "the sum of " : "") + listInWords(subtracted, name);
  if (total == 0) return start + other;
  return start + std::to_string(std::abs(total)) + (total > 0 ? " more than " : " less than ") + other;
}

Constraints::Constraints(const ValidationEngine& engine) {
  if (engine.validators().empty())
    throw std::invalid_argument("the engine has no rules; makeEngine({}) gives the classic ones");
  const auto countBeyondHouses = [&] {
    return exclusions_.size() + relations_.size() + sums_.size() + factories_.size();
  };
  for (const auto& validator : engine.validators()) {
    const std::size_t before = countBeyondHouses();
    const auto* declaring = dynamic_cast<const DeclaringValidator*>(validator.get());
    const bool isDeclared = declaring != nullptr && declaring->declare(*this);
    if (!isDeclared) undeclared_.push_back(validator.get());
    if (!isDeclared || countBeyondHouses() > before) beyondHouses_.push_back(validator.get());
  }
}

std::vector<CellSet> Constraints::listAllHouses() const {
  std::vector<CellSet> all(houses_.size() + impliedHouses_.size());
  std::ranges::copy(impliedHouses_, std::ranges::transform(houses_, all.begin(), &House::cells).out);
  return all;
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

void Constraints::addHouse(House house) {
  if (hasHouse(house.cells)) return;
  separate(house.cells);
  houses_.push_back(std::move(house));
}

void Constraints::addImpliedHouse(CellSet cells) {
  separate(cells);
  impliedHouses_.push_back(cells);
}

void Constraints::addExclusion(CellSet cells) {
  exclusions_.push_back({cells, source_});
  separate(cells);
}

void Constraints::addRestriction(Cell cell, DigitSet allowed) { allowed_[cell.index()] &= allowed.bits(); }

void Constraints::addRelation(const Relation& relation) {
  relations_.push_back({relation, source_});
  if (std::ranges::none_of(kDigits, [&](Digit digit) { return relation.table[digit].contains(digit); }))
    separate({relation.cells.first, relation.cells.second});
}

void Constraints::addSum(const Sum& sum) { sums_.push_back({sum, source_}); }

void Constraints::addPruning(PrunerFactory factory) { factories_.push_back({std::move(factory), source_}); }

void Constraints::separate(CellSet cells) {
  for (const Cell cell : cells) peers_[cell] |= cells - CellSet{cell};
}

Constraints::Pruners Constraints::makePruners() const {
  Pruners pruners = makePairPruners(relations_, *this);
  for (const auto& factory : factories_) pruners.push_back(factory.constraint(*this));
  for (const Sum& sum : deriveSums(*this)) pruners.push_back(makeSumPruner(sum, *this));
  return pruners;
}

}  // namespace sudoku
