#pragma once

#include <vector>

#include "pipeline/batch/field.hpp"
#include "pipeline/run/chunk.hpp"
#include "pipeline/run/output.hpp"

namespace sudoku {

/// What a run has to know about a job before it starts.
struct JobTraits {
  /// What is written for each record unless fields are named. Without any, that is the puzzle.
  std::vector<Field> results = {};
  /// Further fields that only this job offers.
  std::vector<Field> extras = {};
  /// The fields or columns that it looks at, as the user has named them; see `Job::keys`.
  std::vector<std::string> keyNames = {};
  Needs needs = {};
  /// See `RunSettings` for these two.
  std::uint64_t countLimit = 2;
  bool acceptsUnsolvable = false;
  /// By default the input's columns are written too.
  bool keepsColumns = false;
  /// It only chooses among the records: those that it keeps can be written as they were, and failed ones go.
  bool selects = false;
  /// Its results are other puzzles than the input's.
  bool changesPuzzles = false;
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

/// What a command does to records. Any of its functions may be null, and `Job{}` leaves the records as they
/// are.
struct Job {
  JobTraits traits = {};
  /// Threads call it at once. Its results are the batch's records, less those that it has handed back. Or it
  /// returns chunks, whose records are written in place of all the batch's.
  std::function<Rest(Batch&, JobContext&)> run = {};
  /// For a job whose results depend on all earlier records. When a stopped run goes on, this gets the records
  /// whose results have been written already.
  std::function<void(Batch&, JobContext&)> replay = {};
  /// Adds what the summary needs to know of a batch that is about to be written.
  std::function<void(const Batch&, JobCounts&)> count = {};
  std::function<JobSummary(const JobCounts& total)> summary = {};
  /// Called after the last record of a run. If it throws, nothing is committed.
  std::function<void()> finish = {};
  /// The fields of `JobTraits::keyNames`. They are set before the run, once the input's columns are known.
  std::vector<Field> keys = {};
};

}  // namespace sudoku
