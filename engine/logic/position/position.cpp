#include "engine/logic/position/position.hpp"

#include "engine/core/givens.hpp"

namespace sudoku {

Position::Position(const HouseMap& map, const Grid& puzzle) : map_(&map), grid_(puzzle) {
  const CellSet givens = givensOf(puzzle);
  open_ = map.cells() - givens;
  for (const Digit digit : kDigits) places_[digit] = open_ & map.allowedPlaces()[digit];
  for (const Cell cell : givens) places_[puzzle[cell]] -= map.peers(cell);
  for (const Digit digit : kDigits) {
    for (const Cell cell : places_[digit]) candidates_[cell] |= DigitSet::of(digit);
  }
}

bool Position::fillNakedSingles() {
  while (true) {
    CellSet once;
    CellSet twice;
    for (const CellSet places : places_) {
      twice |= once & places;
      once |= places;
    }
    if (once != open_) return false;
    if (once == twice) return true;
    for (const Cell cell : once - twice) {
      if (candidates_[cell].empty()) return false;
      place({cell, candidates_[cell].lowest()});
    }
  }
}

bool Position::fillSingles() {
  for (bool hasPlaced = true; hasPlaced;) {
    if (!fillNakedSingles()) return false;
    if (open_.empty()) break;
    hasPlaced = false;
    for (const HouseMap::Entry& house : map_->houses()) {
      DigitSet once;
      DigitSet twice;
      DigitSet placed;
      for (const Cell cell : house.cells) {
        twice |= once & candidates_[cell];
        once |= candidates_[cell];
        placed |= DigitSet::of(grid_[cell]);
      }
      if ((once | placed) != map_->digits()) return false;
      for (const Digit digit : once - twice) {
        const CellSet cells = places_[digit] & house.house.cells;
        if (cells.empty()) return false;
        place({cells.first(), digit});
        hasPlaced = true;
      }
    }
  }
  return true;
}

}  // namespace sudoku
