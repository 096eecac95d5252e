#pragma once

#include <functional>
#include <optional>
#include <stop_token>
#include <string>
#include <vector>

#include "pipeline/flow/feed.hpp"
#include "pipeline/flow/flow_graph.hpp"
#include "pipeline/flow/output_plan.hpp"
#include "pipeline/jobs/job.hpp"

namespace sudoku {

/// What all batch commands have in common.
struct RunSettings {
  std::vector<std::string> inputs = {};
  ReadOptions read = {};
  OutputRequest output = {};
  /// Added to every record.
  RuleSet rules = {};
  unsigned threads = 1;
  std::optional<Shard> shard = {};
  std::uint64_t maxGuesses = SearchLimits().guesses;
  bool showsProgress = false;
  /// Tests put another scheduler here.
  std::function<void(const Stages&, unsigned, std::stop_source&)> schedule = runFlowGraph;
  /// Requested when the run ends early, so that long searches end with it.
  std::stop_source stop = {};

  SearchLimits limits() const { return {.guesses = maxGuesses, .stop = stop.get_token()}; }
};

struct RunResult {
  Tally tally;
  bool allSucceeded = true;
  double seconds = 0;
};

/// Reads the inputs, does the job and writes the results. Throws if the run cannot be done; an output file
/// is then as it was.
RunResult runOnInputs(Job& job, RunSettings settings);

/// The same for `count` generated records.
RunResult runOnIndexes(Job& job, std::uint64_t count, Producer produce, RunSettings settings);

}  // namespace sudoku
