#pragma once

#include <memory>

#include "pipeline/run/stages.hpp"

namespace sudoku {

/// Runs the stages until they come to rest, on the calling thread and `threads` - 1 others.
void runFlowGraph(Stages& stages, unsigned threads);

/// While the result lives, oneTBB starts that many threads even if there are fewer cores. It holds for the
/// whole process, so it is for a program to call, and never for a library.
std::shared_ptr<void> allowThreads(unsigned threads);

}  // namespace sudoku
