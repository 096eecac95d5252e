#pragma once

#include <string>

#include "pipeline/files/file_run.hpp"

namespace sudoku {

/// Whether `solution` is complete, obeys the classic rules, and keeps the givens.
bool isSolution(GridView solution, GridView puzzle);

/// What a correct run writes as lines, however long that is.
struct ExpectedOutput {
  std::uint64_t records = 0;
  std::uint64_t guesses = 0;
  std::uint64_t digest = 0;
};

/// Runs the job off the clock, and holds each solution against its puzzle and rules. Throws `Error` if one is
/// wrong.
ExpectedOutput verifyRun(Job& job, const std::string& input, const NotationWish& wish, unsigned threads);

/// Of a whole file, to compare with `ExpectedOutput::digest`.
std::uint64_t digestOfFile(const std::string& path);

}  // namespace sudoku
