#include "engine/logic/finders.hpp"

namespace sudoku {
namespace {

/// In the houses before `end`.
bool findHiddenSinglesBefore(HouseId end, const Position& position, const News& news, const StepSink& sink) {
  for (HouseId house = 0; house < end; ++house) {
    const HouseMap::Entry& entry = position.map().houses()[house];
    if (!entry.house.cells.meets(news.cells)) continue;
    DigitSet once;
    DigitSet twice;
    for (const Cell cell : entry.cells) {
      twice |= once & position[cell];
      once |= position[cell];
    }
    for (const Digit digit : once - twice) {
      const CellSet place = position.places(digit) & entry.house.cells;
      Step step{.technique = Technique::HiddenSingle,
                .rating = entry.kind == HouseMap::Kind::Box ? 12 : 15,
                .pattern = {place, DigitSet::of(digit), {house}},
                .placement = Candidate{place.first(), digit}};
      if (sink(step)) return true;
    }
  }
  return false;
}

}  // namespace

bool findFullHouses(const Position& position, const News& /*news*/, const StepSink& sink) {
  // Only a cell with one candidate can be the last, and most houses have none.
  const CellSet lone = position.cellsWith(1, 1);
  for (HouseId house = 0; house < position.map().size() && !lone.empty(); ++house) {
    const CellSet open = position.open() & position.map().cellsOf(house);
    if (open.hasSeveral() || !lone.meets(open)) continue;
    const DigitSet digits = position[open.first()];
    Step step{.technique = Technique::FullHouse,
              .rating = 10,
              .pattern = {open, digits, {house}},
              .placement = Candidate{open.first(), digits.lowest()}};
    if (sink(step)) return true;
  }
  return false;
}

bool findHiddenSingles(const Position& position, const News& news, const StepSink& sink) {
  return findHiddenSinglesBefore(position.map().size(), position, news, sink);
}

bool findHiddenSinglesInBoxes(const Position& position, const News& news, const StepSink& sink) {
  return findHiddenSinglesBefore(position.map().firstOf(HouseMap::Kind::Column), position, news, sink);
}

bool findNakedSingles(const Position& position, const News& news, const StepSink& sink) {
  for (const Cell cell : position.cellsWith(1, 1) & news.cells) {
    Step step{.technique = Technique::NakedSingle,
              .rating = 23,
              .pattern = {{cell}, position[cell]},
              .placement = Candidate{cell, position[cell].lowest()}};
    if (sink(step)) return true;
  }
  return false;
}

}  // namespace sudoku
