#pragma once

#include <functional>
#include <vector>

#include "pipeline/batch/field.hpp"

namespace sudoku {

/// What a run has to know about a job before it starts.
struct JobTraits {
  /// What is written for each record unless fields are named. Without any, that is the puzzle.
  std::vector<Field> results = {};
  /// What else can be named.
  std::vector<Field> extras = {};
  Needs needs = {};
  /// As in `Brief`.
  std::uint64_t countLimit = 2;
  bool acceptsUnsolvable = false;
  /// By default the input's columns are written too.
  bool keepsColumns = false;
  /// It only chooses among the records: those that it keeps can be written as they were, and failed ones go.
  bool selects = false;
  bool needsStatedSolution = false;
  /// Its records are complete grids, which mean the same without the rules that they obey.
  bool makesGrids = false;
  /// Its generated records have rules.
  bool makesRules = false;
};

/// What a job adds to the summary of its run.
struct JobSummary {
  std::string words = {};
  /// Counts, so that those of shards can be added up.
  std::vector<std::pair<std::string_view, std::uint64_t>> counts = {};
};

/// What a job can ask of the run while it works on a batch.
class Shift {
 public:
  /// The batch's records, for a sequel that outlives it. The batch starts at `firstRecord` of them.
  virtual std::shared_ptr<const Records> records() const = 0;
  virtual std::size_t firstRecord() const = 0;

  /// Computes the fields that will be written, which the run otherwise does after the job.
  virtual void computeFields() = 0;
  /// Runs `step` once every earlier batch has run its own, or is finished.
  virtual void inOrder(const std::function<void()>& step) = 0;
  /// The number of workers that have nothing to do, for as long as the run lasts.
  virtual std::function<unsigned()> idleWorkers() const = 0;

 protected:
  ~Shift() = default;
};

/// What a command does to records. By itself it leaves them as they are.
class Job {
 public:
  explicit Job(JobTraits traits = {}) : traits_(std::move(traits)) {}
  virtual ~Job() = default;

  const JobTraits& traits() const { return traits_; }

  /// Threads call it at once. Records that the batch hands back come again, from the start.
  virtual void run(Batch& /*batch*/, Shift& /*shift*/) {}
  /// After the last record of a run. If it throws, nothing is committed.
  virtual void finish() {}
  virtual JobSummary summary() const { return {}; }

 private:
  JobTraits traits_;
};

}  // namespace sudoku
