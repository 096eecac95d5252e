// A digit whose places in one house all lie in a second house cannot be elsewhere in the second.

#include <algorithm>

#include "engine/logic/finders.hpp"

namespace sudoku {
namespace {

/// Calls `visit(crossing, pattern, isPointing)` wherever a digit is locked and has other places in the second
/// house.
template <class Visit>
bool forEachLock(const Position& position, Changes changes, Visit visit) {
  const HouseMap& map = position.map();
  for (const HouseMap::Crossing& crossing : map.crossings()) {
    const CellSet from = map.cellsOf(crossing.from);
    const CellSet into = map.cellsOf(crossing.into);
    if (!from.meets(changes.cells)) continue;
    for (const Digit digit :
         changes.digits.hasSeveral() ? position.digitsIn(from & into) & changes.digits : changes.digits) {
      const CellSet places = position.places(digit);
      if (places.meets(from - into) || !places.meets(into - from) || !(places & from).hasSeveral()) continue;
      const Pattern pattern{places & from, DigitSet::of(digit), {crossing.from}, {crossing.into}};
      if (visit(crossing, pattern, map.houses()[crossing.from].kind == HouseMap::Kind::Box)) return true;
    }
  }
  return false;
}

}  // namespace

bool findDirectLockedCandidates(const Position& position, const Changes& changes, const StepSink& sink) {
  const auto show = [&](const HouseMap::Crossing& crossing, const Pattern& pattern, bool isPointing) {
    const Digit digit = pattern.digits.lowest();
    return std::ranges::any_of(crossing.siblings, [&](HouseId sibling) {
      const CellSet places = position.places(digit) & position.map().cellsOf(sibling);
      const CellSet left = places - position.map().cellsOf(crossing.into);
      if (!places.hasSeveral() || left.empty() || left.hasSeveral()) return false;
      Step step = stepOf(isPointing ? Technique::DirectPointing : Technique::DirectClaiming, pattern,
                         Candidate{left.first(), digit});
      step.pattern.coverHouses = {crossing.into, sibling};
      return sink(step);
    });
  };
  // The house with the single may be the one that has changed.
  return forEachLock(position, {.digits = changes.digits}, show);
}

bool findLockedCandidates(const Position& position, const Changes& changes, const StepSink& sink) {
  const auto show = [&](const HouseMap::Crossing& crossing, const Pattern& pattern, bool isPointing) {
    Step step = stepOf(isPointing ? Technique::Pointing : Technique::Claiming, pattern);
    position.noteEliminations(step, position.map().cellsOf(crossing.into) - pattern.cells, pattern.digits);
    return sink(step);
  };
  return forEachLock(position, changes, show);
}

}  // namespace sudoku
