#pragma once

#include <functional>

#include "engine/logic/position/position.hpp"

namespace sudoku {

/// The steps after which a textbook search gives up.
inline constexpr int kMostSearchSteps = 200'000;

/// Solves as a textbook program would, and shows `observe` each step with the position before it. The steps
/// are the same in every version, as docs/techniques.md promises, so this shares no choice with the ladder.
/// `rules`, unless null, are asked after each placement. Returns false if it gives up. The puzzle must have a
/// solution.
bool searchByTextbook(const HouseMap& map, GridView puzzle, const ValidationEngine* rules,
                      const std::function<void(const Position&, const Step&)>& observe);

}  // namespace sudoku
