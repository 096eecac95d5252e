// A bivalue universal grave: if every open cell had two candidates, and every digit two places in each house
// that lacks it, the solutions would come in pairs.

#include <algorithm>

#include "engine/logic/deadly_pattern.hpp"
#include "engine/logic/finders.hpp"

namespace sudoku {
namespace {

/// The candidates without which the position would be such a grave, if there are any.
std::optional<PerDigit<CellSet>> findSurplus(const Position& position) {
  const CellSet crowded = position.cellsWith(3, 9);
  PerDigit<CellSet> surplus{};
  for (const bool verifying : {false, true}) {
    for (const HouseMap::Entry& entry : position.map().houses()) {
      for (const Digit digit : kDigits) {
        const CellSet places =
            (position.places(digit) & entry.house.cells) - (verifying ? surplus[digit] : CellSet());
        if (places.empty() || (places.hasSeveral() && !places.withoutFirst().hasSeveral())) continue;
        if (verifying || !places.meets(crowded)) return std::nullopt;
        if (!(places & crowded).hasSeveral()) surplus[digit] |= places & crowded;
      }
    }
  }
  for (const Cell cell : position.open()) {
    const auto extra = std::ranges::count_if(surplus, [&](CellSet cells) { return cells.contains(cell); });
    if (position[cell].size() - extra != 2) return std::nullopt;
  }
  return surplus;
}

/// Type 4: in the grave, one digit of a house lies only in the two key cells. If either took its other digit
/// of the grave, both would stay inside it.
void concludeFromLockedPair(const Position& position, Step step, const PerDigit<CellSet>& surplus,
                            HouseId house, std::vector<Step>& steps) {
  const CellSet cells = step.pattern.keyCells;
  const DigitSet locked =
      (position[cells.first()] & position[cells.withoutFirst().first()]) - step.pattern.keyDigits;
  if (locked.size() != 1) return;
  setType(step.pattern, 4, house, locked);
  for (const Digit digit : DigitSet::all() - locked)
    position.noteEliminations(step, cells - surplus[digit], DigitSet::of(digit));
  steps.push_back(std::move(step));
}

}  // namespace

bool findBugs(const Position& position, const Changes& /*changes*/, const StepSink& sink) {
  const auto surplus = position.map().isClassic() ? findSurplus(position) : std::nullopt;
  if (!surplus) return false;
  Step step{Technique::Bug, 57};
  Pattern& pattern = step.pattern;
  for (const Digit digit : kDigits) {
    pattern.cells = pattern.keyCells |= (*surplus)[digit];
    if (!(*surplus)[digit].empty()) pattern.digits = pattern.keyDigits |= DigitSet::of(digit);
  }
  if (pattern.keyCells.empty()) return false;
  if (!pattern.keyCells.hasSeveral()) {
    step.rating = 56;
    pattern.type = 1;
    position.noteEliminations(step, pattern.keyCells, DigitSet::all() - pattern.keyDigits);
    return sink(step);
  }

  std::vector<Step> steps;
  const std::vector<HouseId> houses = housesAround(position.map(), pattern.keyCells);
  if (!pattern.keyDigits.hasSeveral()) concludeFromSharedDigit(position, step, steps);
  if (pattern.keyCells.size() == 2 && !houses.empty())
    concludeFromLockedPair(position, step, *surplus, houses[0], steps);
  for (const HouseId house : houses) {
    for (int size = 2; size <= 6 && pattern.keyDigits.hasSeveral(); ++size)
      concludeFromNakedSubset(position, step, house, size, steps);
  }
  return std::ranges::any_of(steps, sink);
}

}  // namespace sudoku
