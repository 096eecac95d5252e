#pragma once

#include "pipeline/run/stages.hpp"

namespace sudoku {

/// Runs the stages until they come to rest, on the calling thread and up to `threads` - 1 others, which end
/// with it.
void runFlowGraph(Stages& stages, unsigned threads);

}  // namespace sudoku
