#pragma once

#include <string>

#include "engine/logic/position/position.hpp"

namespace sudoku {

/// Why a step by a mark, a house sum or cells that see each other holds, given the position before it.
std::string describeMarkReason(const Position& position, const Step& step);

/// "cage at r1c1"; empty unless the step rests on one mark.
std::string nameMarkOf(const Step& step);

}  // namespace sudoku
