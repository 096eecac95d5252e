#pragma once

#include <functional>
#include <stop_token>
#include <vector>

#include "pipeline/run/job.hpp"
#include "pipeline/run/observer.hpp"
#include "pipeline/run/sink.hpp"
#include "pipeline/run/source.hpp"
#include "pipeline/run/stages.hpp"

namespace sudoku {

struct RunOptions {
  unsigned threads = 1;
  /// Added to every record.
  RuleSet rules = {};
  std::uint64_t maxGuesses = SearchLimits().guesses;
  /// In tenths. A harder puzzle gets this rating as a lower bound.
  int maxRating = kHighestRating;
  /// May be null.
  Observer* observer = nullptr;
  /// Stops the run from outside, also in the middle of a long search.
  std::stop_token stop = {};
  /// The size of a worker's first piece. It is more than one only if records are known to be quick.
  std::size_t firstBatch = 1;
  /// Look for a second solution even where one is enough, so that `RunResult::advice` can be given.
  bool seeksSecondSolution = false;
  /// Where a stopped run has left off.
  std::optional<Bookmark> resumed = {};
  /// The sink keeps bookmarks, so a job with very many results for one record should give continuations.
  bool keepsBookmarks = false;
  /// Tests put plain threads here.
  std::function<void(Stages&, unsigned threads)> drive = runFlowGraph;
};

/// Where a run's time went, in seconds by the clock.
struct StageTimes {
  /// For each thread.
  std::vector<double> workers;
  // The serial stages. `order` is the schedule, and the workers' steps that go in turn.
  double claim = 0;
  double order = 0;
  double write = 0;

  double allWorkers() const;
  double slowestSerialStage() const { return std::max({claim, order, write}); }
  /// With this many cores, the slowest serial stage would never rest.
  double usableCores() const {
    return (allWorkers() + claim + order + write) / std::max(slowestSerialStage(), 1e-9);
  }
};

struct RunResult {
  /// By `RunOptions::stop`. Nothing has then been committed.
  bool wasStopped = false;
  Tally tally = {};
  /// No record failed, and none that an input promised is missing.
  bool allSucceeded = false;
  double seconds = 0;
  StageTimes times = {};
  /// For the summary: what may be the cause of failed records, or of several solutions.
  std::string advice = {};
};

/// Takes the source's records through the job into the sink, in order, and commits the sink. Throws if the
/// run cannot be done; exactly the records before the fault have then been written, and nothing is committed.
RunResult run(Source& source, const Job& job, Sink& sink, const RunOptions& options = {});

}  // namespace sudoku
