#pragma once

#include <string>
#include <vector>

#include "engine/core/random.hpp"
#include "sudoku/grid.hpp"

namespace sudoku::test {

enum class Shardable : bool { No, Yes };

/// The puzzles as people might save them: in a random format, with random blanks, separators and titles.
std::string writeRandomFile(const std::vector<Grid>& puzzles, Random& random, Shardable shardable);

/// With random line ends, encoding and compression.
std::string wrapRandomly(const std::string& text, Random& random);

}  // namespace sudoku::test
