#pragma once

#include <functional>

namespace sudoku {

/// The stages that have something to do.
struct Due {
  bool claim = false;
  unsigned workers = 0;
  bool write = false;
  /// Otherwise so little is left that starting a thread would only cost time.
  bool isWorthThreads = true;
};

using Wake = std::function<void(Due)>;

/// A run's three stages, which know nothing of the library that gives them threads. It starts with one
/// `claim`. After that, a stage is called once for each time that it is woken, until none is. None throws:
/// whatever goes wrong in one, also in `wake`, stops the run.
class Stages {
 public:
  virtual void claim(const Wake& wake) = 0;
  /// `worker` is below the number of threads, and differs between calls that overlap.
  virtual void work(unsigned worker, const Wake& wake) = 0;
  virtual void write(const Wake& wake) = 0;

 protected:
  ~Stages() = default;
};

/// Runs the stages until none has anything to do, on the calling thread and up to `threads` - 1 others, which
/// end with it.
void runFlowGraph(Stages& stages, unsigned threads);
/// The same without oneTBB, for a forked child and for ThreadSanitizer, which cannot see inside it.
void runOnPlainThreads(Stages& stages, unsigned threads);

}  // namespace sudoku
