#include <algorithm>

#include "pipeline/files/bytes/same_file.hpp"
#include "pipeline/files/read/columns.hpp"
#include "pipeline/jobs/dedupe_job.hpp"
#include "pipeline/support/error.hpp"
#include "tools/cli/batch_command.hpp"
#include "tools/commands/commands.hpp"

namespace sudoku {
namespace {

ExitCode runDedupe(const Arguments& arguments) {
  if (arguments.has("--shard")) throw Error("dedupe cannot be sharded, because it has to see every record");
  BatchCommand command(arguments);
  DedupeJob job(arguments.has("--exact"));

  bool allSucceeded = true;
  if (const std::optional<std::string> against = arguments.text("--against")) {
    FileRun first = command.request;
    if (*against == "-" && readsStandardInput(first.inputs)) {
      throw Error("standard input cannot be both the input and --against");
    }
    first.inputs = {*against};
    first.read = {.wish = command.request.read.wish};
    first.output = {.format = Format::None};
    try {
      allSucceeded = command.runAhead(job, first);
    } catch (const AmbiguousColumns& error) {
      throw Error("{}. That option is not for --against, so convert this file first", error.what());
    }
  }
  const ExitCode code = command.runOnInputs(job);
  return allSucceeded ? code : ExitCode::RecordsFailed;
}

}  // namespace

Command dedupeCommand() {
  return {"dedupe",
          "Keep the first record of each class of equivalent puzzles",
          Command::Operands::Inputs,
          Options{{"--exact", "", "compare the puzzles as they are written, not their classes"},
                  {"--against", "FILE", "also drop whatever has an equivalent in FILE"}} +
              inputOptions() + batchOptions(),
          {"sudoku dedupe puzzles.txt", "sudoku dedupe set.csv --against puzzles.txt -o unseen.csv"},
          runDedupe};
}

}  // namespace sudoku
