// Tries all ways to fill two or three cells. A way is out if it repeats a digit among cells that see each
// other, or leaves nothing for a cell that sees them all. A candidate that is in no other way can go.

#include <algorithm>

#include "engine/logic/finders.hpp"

namespace sudoku {
namespace {

template <std::size_t kSize>
class Alignment {
 public:
  Alignment(const Position& position, const std::array<Cell, kSize>& cells, CellSet witnesses)
      : position_(position), cells_(cells), witnesses_(witnesses) {}

  bool show(const StepSink& sink) {
    // A witness with a digit that none of the cells has can never be emptied.
    DigitSet offered;
    for (const Cell cell : cells_) offered |= position_[cell];
    for (const Digit digit : DigitSet::all() - offered) witnesses_ -= position_.places(digit);
    // What a single witness shows, a subset or a wing has already shown.
    if (!witnesses_.hasSeveral()) return false;

    fill<0>({});
    if (isComplete()) return false;
    Step step = stepOf(
        kSize == 2 ? Technique::AlignedPairExclusion : Technique::AlignedTripleExclusion,
        {.digits = offered, .helperCells = witnesses_, .helperDigits = position_.digitsIn(witnesses_)});
    for (std::size_t i = 0; i < kSize; ++i) {
      step.pattern.cells.insert(cells_[i]);
      position_.noteEliminations(step, {cells_[i]}, DigitSet::all() - possible_[i]);
    }
    return sink(step);
  }

 private:
  bool isComplete() const {
    return std::ranges::equal(possible_, cells_,
                              [&](DigitSet digits, Cell cell) { return digits == position_[cell]; });
  }

  template <std::size_t kIndex>
  void fill(DigitSet used) {
    DigitSet allowed = position_[cells_[kIndex]];
    for (std::size_t i = 0; i < kIndex; ++i) {
      if (position_.map().peers(cells_[i]).contains(cells_[kIndex])) allowed -= chosen_[i];
    }
    for (const Cell witness : witnesses_) {
      const DigitSet left = position_[witness] - used;
      if (!left.hasSeveral()) allowed -= left;
    }
    if constexpr (kIndex + 1 < kSize) {
      for (const Digit digit : allowed) fill<kIndex + 1>(used | (chosen_[kIndex] = DigitSet::of(digit)));
    } else if (!allowed.empty()) {
      chosen_[kIndex] = allowed;
      for (std::size_t i = 0; i < kSize; ++i) possible_[i] |= chosen_[i];
    }
  }

  const Position& position_;
  std::array<Cell, kSize> cells_;
  CellSet witnesses_;
  std::array<DigitSet, kSize> chosen_{};
  std::array<DigitSet, kSize> possible_{};
};

CellSet seeingSeveral(const HouseMap& map, CellSet cells) {
  CellSet seeOne;
  CellSet seeTwo;
  for (const Cell cell : cells) {
    seeTwo |= seeOne & map.peers(cell);
    seeOne |= map.peers(cell);
  }
  return seeTwo;
}

/// Calls `visit(first, second, witnesses)` for each two open cells that see two or more of `small`, unless
/// nothing is new in any of them.
template <class Visit>
bool forEachAlignedPair(const Position& position, CellSet small, const Changes& changes, Visit visit) {
  CellSet earlier;
  for (const Cell second : position.open()) {
    const CellSet seen = small & position.map().peers(second);
    if (!seen.hasSeveral()) continue;
    const bool isNew = (seen | CellSet{second}).meets(changes.cells);
    for (const Cell first :
         (isNew ? earlier : earlier & changes.cells) & seeingSeveral(position.map(), seen)) {
      if (visit(first, second, seen & position.map().peers(first))) return true;
    }
    earlier.insert(second);
  }
  return false;
}

}  // namespace

bool findAlignedPairs(const Position& position, const Changes& changes, const StepSink& sink) {
  return forEachAlignedPair(position, position.cellsWith(2, 2), changes,
                            [&](Cell first, Cell second, CellSet witnesses) {
                              return (witnesses | CellSet{first, second}).meets(changes.cells) &&
                                     Alignment<2>(position, {first, second}, witnesses).show(sink);
                            });
}

bool findAlignedTriples(const Position& position, const Changes& changes, const StepSink& sink) {
  const HouseMap& map = position.map();
  const CellSet small = position.cellsWith(2, 3);
  return forEachAlignedPair(position, small, {}, [&](Cell first, Cell second, CellSet shared) {
    const CellSet near = small & (map.peers(first) | map.peers(second));
    if (!(near | CellSet{first, second}).meets(changes.cells)) return false;
    // On this scale the third cell is a small one that sees one of the others.
    const CellSet thirds = (seeingSeveral(map, shared) & near) - CellSet{first, second};
    return std::ranges::any_of(thirds, [&](Cell third) {
      const CellSet witnesses = shared & map.peers(third);
      return (witnesses | CellSet{first, second, third}).meets(changes.cells) &&
             Alignment<3>(position, {first, second, third}, witnesses).show(sink);
    });
  });
}

}  // namespace sudoku
