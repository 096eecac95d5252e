#pragma once

#include <functional>

#include "engine/logic/position/position.hpp"
#include "sudoku/generate.hpp"

namespace sudoku {

/// Gets one step after another, and returns true to stop the search.
using StepSink = std::function<bool(Step&)>;

/// The cells and the digits that have lost a candidate since a finder last found nothing. Any new pattern
/// involves them.
struct Changes {
  CellSet cells = CellSet::all();
  DigitSet digits = DigitSet::all();

  void add(const Changes& more) { *this = {cells | more.cells, digits | more.digits}; }
};

/// Changes nothing, and shows the sink the steps of one technique. Returns whether the sink stopped it.
using Finder = bool (*)(const Position&, const Changes&, const StepSink&);

}  // namespace sudoku
