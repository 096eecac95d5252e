#pragma once

#include <string>
#include <vector>

#include "engine/logic/position/position.hpp"

// Steps in plain English. `r3c1=2` places a digit, and `r3c1<>2` rules it out.
namespace sudoku {

/// "hidden single", "X-Wing".
std::string titleOf(Technique technique);

/// What the step does: "r3c1=2", or "r1c4<>5, r2c4<>5".
std::string describeResult(const Step& step);

/// Why, given the position before the step: "the only place for 2 in B1".
std::string describeReason(const Position& position, const Step& step);

/// The result, the technique and the reason, in one line.
std::string describeHeadline(const Position& position, const Step& step);

/// The result, the technique and the reason on one line, and then a line for each chain, or for each step of
/// a trial.
std::vector<std::string> describeStep(const Position& position, const Step& step);

}  // namespace sudoku
