#pragma once

#include "engine/logic/position/finder.hpp"

// The steps that rules offer beyond their houses. The position's map must have deductions. A sink may apply
// each step to the position and ask for more.
namespace sudoku {

/// A naked single in a cell of a cage, a line or a sign.
bool findMarkedSingles(const Position& position, const Changes& changes, const StepSink& sink);
/// A digit leaves the cells that see it by a rule, such as a knight's move or a cage.
bool findSeenDigits(const Position& position, const Changes& changes, const StepSink& sink);
/// It also leaves those that see all its places in a house.
bool findSeenPlaces(const Position& position, const Changes& changes, const StepSink& sink);

/// The steps with such `ratings` of the deductions that have a cell in `changed`. A deduction is the easier
/// the fewer open cells it has, so that filling a cell never makes a puzzle harder.
bool findDeductions(const Position& position, CellSet changed, Range ratings, const StepSink& sink);

template <int kRating>
bool findDeductionsRated(const Position& position, const Changes& changes, const StepSink& sink) {
  return findDeductions(position, changes.cells, {kRating, kRating}, sink);
}

/// A sum without its filled cells. It has added cells, unless none is open.
Sum restOf(const Sum& sum, const Position& position);

}  // namespace sudoku
