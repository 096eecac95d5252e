#pragma once

#include <functional>
#include <limits>
#include <memory>
#include <vector>

#include "pipeline/batch/field.hpp"

namespace sudoku {

/// Tasks that a worker shares with those that have nothing to do.
class TaskGroup {
 public:
  /// Tasks may call it too.
  virtual void fork(std::function<void()> task) = 0;
  /// How many tasks could start at once.
  virtual unsigned idleWorkers() const = 0;

 protected:
  ~TaskGroup() = default;
};

/// What a job, or the loading of a chunk, can ask of the run.
class JobContext {
 public:
  virtual const RunSettings& settings() const = 0;
  /// See `Job::keys`.
  virtual std::span<const Field> keys() const { return {}; }
  /// Runs `step`, perhaps on another thread, once all earlier work has run its own or needs none. Loads keep
  /// one such order, and jobs another. Throws if the run stops first.
  virtual void inOrder(const std::function<void()>& step) = 0;
  /// Runs `start`, and returns when all that it has forked is done too. Throws what any of those threw.
  virtual void forkJoin(const std::function<void(TaskGroup&)>& start) = 0;
  /// Computes the fields that will be written, which the run otherwise does after the job.
  virtual void computeFields() = 0;

 protected:
  ~JobContext() = default;
};

struct Chunk;
/// What is left to do, in the order of its results.
using Rest = std::vector<Chunk>;

/// Some items that a worker turns into records: a piece of a file, indexes to generate, or the copies that a
/// job makes. The run may divide it between any two items.
struct Chunk {
  /// Threads call it at once. If it throws, the records that it has added are still worked on and written.
  using Load = std::function<Rest(const Chunk&, Records&, JobContext&)>;

  Chunk() = default;
  explicit Chunk(Load how, std::uint64_t items = 1)
      : load(std::make_shared<const Load>(std::move(how))), count(items) {}

  std::shared_ptr<const Load> load;
  std::uint64_t first = 0;
  std::uint64_t count = 0;
  /// Bounds on the size of a piece. Fewer items would take just as long, and more would take too much memory.
  std::size_t fewestAtOnce = 1;
  std::size_t mostAtOnce = std::numeric_limits<std::uint32_t>::max();
  /// About how many records each item gives.
  std::uint64_t recordsEach = 1;
  /// The memory that it holds, or needs beyond a worker's own.
  std::size_t bytes = 0;
  /// Its part of the whole source, from 0 to 1; 0 if that is not known.
  double share = 0;

  /// Keeps that many items, and returns the others.
  Chunk splitOff(std::uint64_t kept) {
    Chunk others = *this;
    others.first += kept;
    others.count -= kept;
    others.share *= static_cast<double>(others.count) / static_cast<double>(count);
    share -= others.share;
    count = kept;
    return others;
  }
};

}  // namespace sudoku
