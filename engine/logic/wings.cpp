// A pivot that holds x or y sees one pincer with x or z and another with y or z, so a pincer holds z.
// If the pivot may hold z too, one of the three does.

#include "engine/logic/finders.hpp"

namespace sudoku {
namespace {

bool findWings(const Position& position, const Changes& changes, const StepSink& sink, int pivotSize) {
  const CellSet pairs = position.cellsWith(2, 2);
  for (const Cell pivot : position.cellsWith(pivotSize, pivotSize)) {
    if (!changes.cells.contains(pivot) && !position.map().peers(pivot).meets(pairs & changes.cells)) continue;
    for (CellSet pincers = pairs & position.map().peers(pivot); pincers.hasSeveral();
         pincers = pincers.withoutFirst()) {
      const Cell first = pincers.first();
      for (const Cell second : pincers.withoutFirst()) {
        const DigitSet all = position[first] | position[second];
        const DigitSet shared = position[first] & position[second];
        if (all.size() != 3 || position[pivot] != (pivotSize == 2 ? all - shared : all)) continue;

        const CellSet cells{pivot, first, second};
        Step step = stepOf(pivotSize == 2 ? Technique::XyWing : Technique::XyzWing,
                           {.cells = cells, .digits = all, .keyCells = {pivot}, .keyDigits = shared});
        position.noteEliminations(step, position.map().commonPeers(cells & position.places(shared.lowest())),
                                  shared);
        if (step.eliminates() && sink(step)) return true;
      }
    }
  }
  return false;
}

}  // namespace

bool findXyWings(const Position& position, const Changes& changes, const StepSink& sink) {
  return findWings(position, changes, sink, 2);
}
bool findXyzWings(const Position& position, const Changes& changes, const StepSink& sink) {
  return findWings(position, changes, sink, 3);
}

}  // namespace sudoku
