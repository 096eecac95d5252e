#pragma once

#include <string>

#include "sudoku/rules.hpp"
#include "sudoku/shape.hpp"

namespace sudoku {

/// All that must be known to solve a puzzle from text alone, in sentences on one line. `symbols` are its
/// digits.
std::string describeRules(const RuleSet& rules, Shape shape, std::string_view symbols);

}  // namespace sudoku
