#pragma once

#include <string>
#include <vector>

#include "sudoku/grid.hpp"

namespace sudoku {

/// Puzzles to time, each a random disguise, so that no solver gains from how a collection happens to be
/// written.
struct Workload {
  std::string name;
  std::vector<Grid> puzzles;
  /// 1, or 2 for more: by the rule solver, which shares no code with the lanes.
  std::vector<std::uint8_t> counts;
};

/// Disguises `originals`, which must be solvable, until there are `size` puzzles.
Workload makeWorkload(std::string name, const std::vector<Grid>& originals, std::size_t size,
                      std::uint64_t seed);

/// Easy, blanked, minimal and diabolical puzzles from the generator.
std::vector<Workload> makeBuiltInWorkloads(std::size_t size, std::uint64_t seed);

}  // namespace sudoku
