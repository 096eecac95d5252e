#pragma once

#include <functional>
#include <stop_token>

#include "pipeline/flow/chunk.hpp"

namespace sudoku {

/// The steps through which every chunk goes. They know nothing of the library that schedules them.
struct Stages {
  /// Serial. Returns false, leaving the chunk unused, when there is no more.
  std::function<bool(Chunk&)> read;
  /// Parallel.
  std::function<void(Chunk&)> work;
  /// Both or neither: a serial step in input order, and a parallel one after it.
  std::function<void(Chunk&)> inOrder;
  std::function<void(Chunk&)> finish;
  /// Serial, in input order. It also gets the chunks that carry an error. Returns false to end the run.
  std::function<bool(Chunk&)> write;
};

/// Runs the stages until the input ends. If `write` throws or ends the run, `stop` is requested.
void runFlowGraph(const Stages& stages, unsigned threads, std::stop_source& stop);

/// The cores that affinity and the cgroup's quota allow.
unsigned availableCores();

}  // namespace sudoku
