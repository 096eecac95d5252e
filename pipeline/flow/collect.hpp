#pragma once

#include <vector>

#include "pipeline/flow/run.hpp"

namespace sudoku {

/// A record that has outlived its batch.
struct CollectedPuzzle {
  /// Its place among the records, from 1.
  std::uint64_t number = 0;
  Grid puzzle = {};
  RuleSet rules = {};
  Grid solution = {};
  bool isUnique = true;
};

struct Collection {
  std::vector<CollectedPuzzle> puzzles;
  /// The number of the last record that was read, failed or not.
  std::uint64_t lastNumber = 0;
  /// Otherwise the failed records have been reported, and left out.
  bool allSucceeded = true;
};

/// For the commands that need their puzzles in memory. Reads and solves `count` records, after passing over
/// the first `skip`, and does not read on. The settings' output is ignored.
Collection collectPuzzles(RunSettings settings, std::uint64_t skip, std::uint64_t count);

}  // namespace sudoku
