#pragma once

#include "engine/logic/position/finder.hpp"

namespace sudoku {

// singles.cpp
bool findFullHouses(const Position& position, const Changes& changes, const StepSink& sink);
bool findHiddenSingles(const Position& position, const Changes& changes, const StepSink& sink);
bool findHiddenSinglesInBoxes(const Position& position, const Changes& changes, const StepSink& sink);
bool findNakedSingles(const Position& position, const Changes& changes, const StepSink& sink);

// locked_candidates.cpp. A direct step places the hidden single that its pattern uncovers.
bool findDirectLockedCandidates(const Position& position, const Changes& changes, const StepSink& sink);
bool findLockedCandidates(const Position& position, const Changes& changes, const StepSink& sink);

// subsets.cpp, for sizes 2 to 4
template <int kSize>
bool findDirectHiddenSubsets(const Position& position, const Changes& changes, const StepSink& sink);
template <int kSize>
bool findHiddenSubsets(const Position& position, const Changes& changes, const StepSink& sink);
template <int kSize>
bool findNakedSubsets(const Position& position, const Changes& changes, const StepSink& sink);
template <int kSize>
bool findFish(const Position& position, const Changes& changes, const StepSink& sink);

// wings.cpp
bool findXyWings(const Position& position, const Changes& changes, const StepSink& sink);
bool findXyzWings(const Position& position, const Changes& changes, const StepSink& sink);

// unique_loops.cpp and bug.cpp, which hold only for classic puzzles with one solution
bool findUniqueLoops(const Position& position, const Changes& changes, const StepSink& sink);
bool findBugs(const Position& position, const Changes& changes, const StepSink& sink);

// aligned_exclusion.cpp
bool findAlignedPairs(const Position& position, const Changes& changes, const StepSink& sink);
bool findAlignedTriples(const Position& position, const Changes& changes, const StepSink& sink);

}  // namespace sudoku
