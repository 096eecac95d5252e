#pragma once

#include <vector>

#include "pipeline/batch/field.hpp"
#include "pipeline/run/chunk.hpp"

namespace sudoku {

/// What a run has to know about a job before it starts.
struct JobTraits {
  /// What is written for each record unless fields are named. Without any, that is the puzzle.
  std::vector<Field> results = {};
  /// What else can be named.
  std::vector<Field> extras = {};
  Needs needs = {};
  /// As in `RunSettings`.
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
  /// No classic 9x9 record takes it long.
  bool isQuick = false;
};

/// What a job adds to the summary of its run.
struct JobSummary {
  std::string words = {};
  /// Counts, so that those of shards can be added up.
  std::vector<std::pair<std::string_view, std::uint64_t>> counts = {};
};

/// What a command does to records. By itself it leaves them as they are.
class Job {
 public:
  explicit Job(JobTraits traits = {}) : traits_(std::move(traits)) {}
  virtual ~Job() = default;

  const JobTraits& traits() const { return traits_; }

  /// Threads call it at once. Its results are the batch's records, less those that it has handed back. Or it
  /// returns chunks, whose records are written in place of all the batch's.
  virtual Rest run(Batch& /*batch*/, JobContext& /*context*/) { return {}; }
  /// After the last record of a run. If it throws, nothing is committed.
  virtual void finish() {}
  virtual JobSummary summary() const { return {}; }

 private:
  JobTraits traits_;
};

}  // namespace sudoku
