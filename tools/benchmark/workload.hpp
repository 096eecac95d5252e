#pragma once

#include <string>
#include <vector>

#include "pipeline/files/read/record_reader.hpp"

namespace sudoku {

/// What to time.
struct Workload {
  std::string name;
  /// Classic and solvable, for the measurements in memory.
  GridList puzzles;
  /// 1, or 2 for more: by `countByFallback`, which shares no code with the lanes.
  std::vector<std::uint8_t> counts;
  /// The file to time; empty if `puzzles` are to be written into one.
  std::string path = {};
  NotationWish wish = {};
};

/// Passes the bytes of a file or pipe to `take`, a part at a time.
void readInParts(const std::string& path, const std::function<void(std::string_view)>& take);

/// The number of solutions, up to 2, by the rule solver or the learner.
std::uint8_t countByFallback(GridView puzzle);

/// Easy, blanked, minimal and diabolical puzzles from the generator; of other shapes, easy and minimal ones.
/// Each is a random disguise, so that no solver gains from how a collection happens to be written.
std::vector<Workload> makeBuiltInWorkloads(Shape shape, std::size_t size, std::uint64_t seed);

/// A regular file as it is, with the classic, solvable puzzles among its first `size` records.
Workload readWorkload(std::string name, const std::string& path, const NotationWish& wish, std::size_t size);

}  // namespace sudoku
