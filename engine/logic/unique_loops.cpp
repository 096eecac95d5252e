// A loop of cells that all hold the same two digits, with two of its cells in each house that it touches,
// could swap those digits. Its shortest form is the unique rectangle.

#include <algorithm>

#include "engine/logic/deadly_pattern.hpp"
#include "engine/logic/finders.hpp"

namespace sudoku {
namespace {

class LoopSearch {
 public:
  LoopSearch(const Position& position, Cell start, CellSet pairs, std::vector<Step>& steps)
      : position_(position),
        map_(position.map()),
        pairs_(pairs),
        digits_(position[start]),
        start_(start),
        steps_(steps) {
    // Each loop is followed only from its first pair.
    members_ = position.places(digits_.lowest()) & position.places(digits_.highest());
    for (const Cell cell : members_& pairs) {
      if (cell < start) members_.erase(cell);
    }
  }

  void run() { follow(start_, {}, {}); }

 private:
  /// `own` holds the cells an even number of links before `cell`, and `other` the rest. No two of either may
  /// see each other, since they would hold the same digit.
  void follow(Cell cell, CellSet own, CellSet other) {
    own.insert(cell);
    const CellSet loop = own | other;
    const CellSet keyCells = loop - pairs_;
    if (keyCells.withoutFirst().hasSeveral() && (position_.digitsIn(keyCells) - digits_).hasSeveral()) return;
    if (other.hasSeveral() && other.contains(start_) && map_.peers(cell).contains(start_) &&
        isClosed(own, other))
      conclude(loop, keyCells);

    for (const Cell next : (members_ & map_.peers(cell)) - loop) {
      if (!map_.peers(next).meets(other)) follow(next, other, own);
    }
  }

  bool isClosed(CellSet own, CellSet other) const {
    return std::ranges::all_of(map_.houses(), [&](const HouseMap::Entry& entry) {
      return entry.house.cells.meets(own) == entry.house.cells.meets(other);
    });
  }

  void conclude(CellSet loop, CellSet keyCells) {
    if (keyCells.empty() || std::ranges::count(seen_, loop) != 0) return;
    seen_.push_back(loop);
    const int size = loop.size();
    const DigitSet keyDigits = position_.digitsIn(keyCells) - digits_;
    Step step{size == 4 ? Technique::UniqueRectangle : Technique::UniqueLoop,
              size >= 10 ? 50 : 45 + (size - 4) / 2,
              {.cells = loop, .digits = digits_, .keyCells = keyCells, .keyDigits = keyDigits, .type = 1}};
    if (!keyCells.hasSeveral()) {
      position_.noteEliminations(step, keyCells, digits_);
      steps_.push_back(std::move(step));
      return;
    }

    if (!keyDigits.hasSeveral()) concludeFromSharedDigit(position_, step, steps_);
    if (keyCells.size() != 2) return;
    for (const HouseId house : housesAround(map_, keyCells)) {
      const int open = (map_.cellsOf(house) & position_.open()).size();
      for (int subset = keyDigits.size(); keyDigits.hasSeveral() && 2 * subset <= open; ++subset) {
        concludeFromNakedSubset(position_, step, house, subset, steps_);
        if (2 * subset < open) concludeFromHiddenSubset(step, house, subset);
      }
      concludeFromLockedDigit(step, house);
    }
  }

  /// Type 3, hidden: at most one key cell takes a digit of the loop, so the two count as one place for those.
  void concludeFromHiddenSubset(const Step& base, HouseId house, int size) {
    const CellSet others = (map_.cellsOf(house) & position_.open()) - base.pattern.keyCells;
    const DigitSet offered = position_.digitsIn(others) - digits_ - base.pattern.keyDigits;
    for (unsigned bits = 0; bits < DigitSet::kCount; ++bits) {
      const DigitSet added = DigitSet::fromBits(bits);
      if (!offered.contains(added) || added.size() != size - 2) continue;
      CellSet helpers;
      for (const Digit digit : added | digits_) helpers |= others & position_.places(digit);
      if (helpers.size() != size - 1) continue;

      Step step = base;
      step.rating += size - 2;
      setType(step.pattern, 3, house, added | digits_, helpers);
      position_.noteEliminations(step, helpers, DigitSet::all() - step.pattern.helperDigits);
      if (step.eliminates()) steps_.push_back(std::move(step));
    }
  }

  /// Type 4: one key cell must take one digit of the loop, so neither may take the other.
  void concludeFromLockedDigit(Step step, HouseId house) {
    const DigitSet locked = digits_ - position_.digitsIn(map_.cellsOf(house) - step.pattern.keyCells);
    if (locked.empty()) return;
    setType(step.pattern, 4, house, DigitSet::of(locked.lowest()));
    position_.noteEliminations(step, step.pattern.keyCells, digits_ - locked.lowest());
    steps_.push_back(std::move(step));
  }

  const Position& position_;
  const HouseMap& map_;
  CellSet pairs_;
  CellSet members_;
  DigitSet digits_;
  Cell start_;
  std::vector<CellSet> seen_;
  std::vector<Step>& steps_;
};

}  // namespace

bool findUniqueLoops(const Position& position, const Changes& /*changes*/, const StepSink& sink) {
  if (!position.map().isClassic()) return false;
  std::vector<Step> steps;
  const CellSet pairs = position.cellsWith(2, 2);
  for (const Cell start : pairs) LoopSearch(position, start, pairs, steps).run();
  std::ranges::stable_sort(steps, {},
                           [](const Step& step) { return std::pair(step.rating, step.pattern.type); });
  return std::ranges::any_of(steps, sink);
}

}  // namespace sudoku
