#pragma once

#include <functional>

#include "engine/logic/position/position.hpp"

namespace sudoku {

/// Is shown one step after another, until it returns true.
using StepSink = std::function<bool(Step&)>;

/// The cells and the digits that have lost a candidate since a finder last found nothing. Any new pattern
/// involves them.
struct News {
  CellSet cells = CellSet::all();
  DigitSet digits = DigitSet::all();
};

/// Changes nothing, and shows the sink the steps of one technique. Returns whether the sink stopped it.
using Finder = bool (*)(const Position&, const News&, const StepSink&);

// singles.cpp
bool findFullHouses(const Position& position, const News& news, const StepSink& sink);
bool findHiddenSingles(const Position& position, const News& news, const StepSink& sink);
bool findNakedSingles(const Position& position, const News& news, const StepSink& sink);

// locked_candidates.cpp. A direct step places the hidden single that its pattern uncovers.
bool findDirectLockedCandidates(const Position& position, const News& news, const StepSink& sink);
bool findLockedCandidates(const Position& position, const News& news, const StepSink& sink);

// subsets.cpp, for sizes 2 to 4
template <int kSize>
bool findDirectHiddenSubsets(const Position& position, const News& news, const StepSink& sink);
template <int kSize>
bool findHiddenSubsets(const Position& position, const News& news, const StepSink& sink);
template <int kSize>
bool findNakedSubsets(const Position& position, const News& news, const StepSink& sink);
template <int kSize>
bool findFish(const Position& position, const News& news, const StepSink& sink);

// wings.cpp
bool findXyWings(const Position& position, const News& news, const StepSink& sink);
bool findXyzWings(const Position& position, const News& news, const StepSink& sink);

// unique_loops.cpp and bug.cpp, which hold only for classic puzzles with one solution
bool findUniqueLoops(const Position& position, const News& news, const StepSink& sink);
bool findBugs(const Position& position, const News& news, const StepSink& sink);

// aligned_exclusion.cpp
bool findAlignedPairs(const Position& position, const News& news, const StepSink& sink);
bool findAlignedTriples(const Position& position, const News& news, const StepSink& sink);

}  // namespace sudoku
