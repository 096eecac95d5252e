#pragma once

#include <vector>

#include "engine/logic/position/position.hpp"

// A deadly pattern would give a puzzle two solutions. So one of its key cells takes one of the key digits,
// those that are not part of the pattern, and unique loops and BUGs draw the same conclusions from that.
namespace sudoku {

/// For the types 3 and 4, which argue within one house.
inline void setType(Pattern& pattern, int type, HouseId house, DigitSet helperDigits,
                    CellSet helperCells = {}) {
  pattern.type = type;
  pattern.houses = {house};
  pattern.helperDigits = helperDigits;
  pattern.helperCells = helperCells;
}

/// Type 2: there is one key digit, which therefore leaves the cells that see all key cells.
inline void concludeFromSharedDigit(const Position& position, Step step, std::vector<Step>& steps) {
  step.pattern.type = 2;
  position.noteEliminations(step, position.map().commonPeers(step.pattern.keyCells), step.pattern.keyDigits);
  if (step.eliminates()) steps.push_back(std::move(step));
}

/// Type 3: the key cells act as one cell of the key digits, in a naked subset of `size` in `house`.
inline void concludeFromNakedSubset(const Position& position, const Step& base, HouseId house, int size,
                                    std::vector<Step>& steps) {
  const CellSet others = (position.map().cellsOf(house) & position.open()) - base.pattern.keyCells;
  const DigitSet offered = position.digitsIn(others);
  for (unsigned bits = offered.bits(); bits != 0; bits = (bits - 1) & offered.bits()) {
    const DigitSet digits = DigitSet::fromBits(bits);
    if (digits.size() != size || !digits.contains(base.pattern.keyDigits)) continue;
    CellSet helpers = others;
    for (const Digit digit : offered - digits) helpers -= position.places(digit);
    if (helpers.size() != size - 1 || position.digitsIn(helpers) != digits) continue;

    Step step = base;
    step.rating += size - 1;
    setType(step.pattern, 3, house, digits, helpers);
    position.noteEliminations(step, others - helpers, digits);
    if (step.eliminates()) steps.push_back(std::move(step));
  }
}

/// The houses that hold all of `cells`.
inline std::vector<HouseId> housesAround(const HouseMap& map, CellSet cells) {
  std::vector<HouseId> houses;
  for (const auto [house, place] : map.housesOf(cells.first())) {
    if (map.cellsOf(house).contains(cells)) houses.push_back(house);
  }
  return houses;
}

}  // namespace sudoku
