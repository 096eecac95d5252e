#pragma once

#include <functional>
#include <string_view>
#include <vector>

#include "pipeline/jobs/analysis.hpp"

namespace sudoku {

/// How many records a job wants at a time.
struct ChunkBounds {
  /// The default keeps the lanes busy.
  std::size_t least = 128;
  std::size_t first = 2048;
  std::size_t most = 4096;
  /// `most` bounds the memory, and so must hold even where later records are shorter than the first.
  bool isStrict = false;
};

/// Fills a batch when there is no input.
using Producer = std::function<void(std::uint64_t firstIndex, std::size_t count, Batch& batch)>;

/// What a run has to know about a job before it starts.
struct JobTraits {
  /// What is written for each record unless fields are named. Without any, that is the puzzle.
  std::vector<Field> results = {};
  /// By default the input's columns are written too.
  bool keepsColumns = false;
  /// It only chooses among the records: those that it keeps can be written as they were, and failed ones go.
  bool selects = false;
  bool needsStatedSolution = false;
  bool needsSolutions = false;
  /// It has a step that must see the records in order.
  bool isOrdered = false;
  /// Its records are complete grids, which mean the same without the rules that they obey.
  bool makesGrids = false;
  /// Its generated records have rules.
  bool makesRules = false;
  std::uint64_t countLimit = 2;
  ChunkBounds chunks = {};
};

/// What a command does to the records of a chunk. By itself it leaves them as they are.
class Job {
 public:
  explicit Job(JobTraits traits) : traits_(std::move(traits)) {}
  virtual ~Job() = default;

  const JobTraits& traits() const { return traits_; }

  /// Threads call it at once.
  virtual void run(Batch& /*batch*/, const Analysis& /*analysis*/) const {}
  /// Called for one batch at a time, in input order, if the traits ask for it.
  virtual void runInOrder(Batch& /*batch*/) {}

 private:
  JobTraits traits_;
};

/// For jobs that take far longer over a record than the lane solver does.
inline constexpr ChunkBounds kSlowJobChunks{.least = 1, .first = 8, .most = 2048};

}  // namespace sudoku
