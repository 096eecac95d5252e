#pragma once

#include "pipeline/run/stages.hpp"

namespace sudoku {

/// Runs the stages without oneTBB, for a forked child and for ThreadSanitizer, which cannot see inside it.
void runOnPlainThreads(Stages& stages, unsigned threads);

}  // namespace sudoku
