#include "engine/logic/finders.hpp"

namespace sudoku {
namespace {

/// In the houses before `end`.
bool findHiddenSinglesBefore(HouseId end, const Position& position, const Changes& changes,
                             const StepSink& sink) {
  for (HouseId house = 0; house < end; ++house) {
    const HouseMap::Entry& entry = position.map().houses()[house];
    if (!entry.house.cells.meets(changes.cells)) continue;
    for (const Digit digit : position.hiddenSinglesIn(entry)) {
      const CellSet place = position.places(digit) & entry.house.cells;
      Step step = stepOf(Technique::HiddenSingle, {place, DigitSet::of(digit), {house}},
                         Candidate{place.first(), digit});
      step.rating = entry.kind == HouseMap::Kind::Box ? 12 : 15;
      if (sink(step)) return true;
    }
  }
  return false;
}

}  // namespace

bool findFullHouses(const Position& position, const Changes& /*changes*/, const StepSink& sink) {
  // Only a cell with one candidate can be the last, and most houses have none.
  const CellSet lone = position.cellsWith(1, 1);
  for (HouseId house = 0; house < position.map().size() && !lone.empty(); ++house) {
    const CellSet open = position.open() & position.map().cellsOf(house);
    if (open.hasSeveral() || !lone.meets(open)) continue;
    const DigitSet digits = position[open.first()];
    Step step =
        stepOf(Technique::FullHouse, {open, digits, {house}}, Candidate{open.first(), digits.lowest()});
    if (sink(step)) return true;
  }
  return false;
}

bool findHiddenSingles(const Position& position, const Changes& changes, const StepSink& sink) {
  return findHiddenSinglesBefore(position.map().size(), position, changes, sink);
}

bool findHiddenSinglesInBoxes(const Position& position, const Changes& changes, const StepSink& sink) {
  return findHiddenSinglesBefore(position.map().firstOf(HouseMap::Kind::Column), position, changes, sink);
}

bool findNakedSingles(const Position& position, const Changes& changes, const StepSink& sink) {
  for (const Cell cell : position.cellsWith(1, 1) & changes.cells) {
    Step step =
        stepOf(Technique::NakedSingle, {{cell}, position[cell]}, Candidate{cell, position[cell].lowest()});
    if (sink(step)) return true;
  }
  return false;
}

}  // namespace sudoku
