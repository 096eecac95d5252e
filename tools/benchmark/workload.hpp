#pragma once

#include <string>
#include <vector>

#include "sudoku/grid.hpp"

namespace sudoku {

/// What to time.
struct Workload {
  std::string name;
  /// Classic and solvable, for the measurements in memory.
  std::vector<Grid> puzzles;
  /// 1, or 2 for more: by the rule solver, which shares no code with the lanes.
  std::vector<std::uint8_t> counts;
  /// The file to time; empty if `puzzles` are to be written into one.
  std::string path = {};
};

/// Easy, blanked, minimal and diabolical puzzles from the generator. Each is a random disguise, so that no
/// solver gains from how a collection happens to be written.
std::vector<Workload> makeBuiltInWorkloads(std::size_t size, std::uint64_t seed);

/// A regular file as it is, with the classic, solvable puzzles among its first `size` records.
Workload readWorkload(std::string name, const std::string& path, std::size_t size);

}  // namespace sudoku
