#pragma once

#include "pipeline/files/ordering_sink.hpp"
#include "pipeline/run/index_source.hpp"
#include "pipeline/run/run.hpp"

// Runs that end in a file. Each throws if it cannot be done, and an existing file is then as it was.
namespace sudoku {

struct FileRun {
  std::vector<std::string> inputs = {};
  ReadOptions read = {};
  OutputRequest output = {};
  std::optional<Shard> shard = {};
  RunOptions options = {};
  /// Write how often the values of the fields occur, in place of the records.
  bool countsValues = false;
  std::optional<Ordering> ordering = {};
  /// If set, a stopped run can go on.
  KeptWork* kept = nullptr;
};

RunResult runOnFiles(Job& job, const FileRun& request);

/// For `count` generated records instead of the inputs.
RunResult runOnIndexes(Job& job, std::uint64_t count, Producer produce, const FileRun& request,
                       Shape shape = {});

}  // namespace sudoku
