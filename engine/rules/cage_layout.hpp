#pragma once

#include <cstdint>
#include <vector>

#include "engine/core/random.hpp"
#include "sudoku/rules.hpp"
#include "sudoku/solve.hpp"

namespace sudoku {

/// Connected cages that cover the grid and, without any given, leave `solution` as the only one under
/// `rules`, which it must obey. Adds the guesses made to `guesses`.
std::vector<Cage> makeCages(const Grid& solution, RuleSet rules, Random random, std::uint64_t& guesses);

/// The same, such that steps that rate `level` or less solve the puzzle.
std::vector<Cage> makeCagesWithin(int level, const Grid& solution, RuleSet rules, Random random);

}  // namespace sudoku
