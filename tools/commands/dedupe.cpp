#include "pipeline/files/bytes/same_file.hpp"
#include "pipeline/jobs/dedupe_job.hpp"
#include "pipeline/support/error.hpp"
#include "tools/commands/commands.hpp"

namespace sudoku {
namespace {

void planDedupe(const Arguments& arguments, Plan& plan) {
  if (arguments.has("--shard")) throw Error("dedupe cannot be sharded, because it has to see every record");
  plan.job = std::make_unique<DedupeJob>(arguments.has("--exact"));
  if (const std::optional<std::string> against = arguments.text("--against")) {
    if (*against == "-" && readsStandardInput(plan.run.inputs))
      throw Error("standard input cannot be both the input and --against");
    plan.before.push_back(
        {{*against}, {.wish = plan.run.read.wish}, {.format = Format::None}, {}, plan.run.options});
  }
}

}  // namespace

Command dedupeCommand() {
  return {"dedupe",
          "Keep the first record of each class of equivalent puzzles",
          {{"--exact", "", "compare the puzzles as they are written, not their classes"},
           {"--against", "FILE", "also drop whatever has an equivalent in FILE"}},
          {"sudoku dedupe puzzles.txt", "sudoku dedupe set.csv --against puzzles.txt -o unseen.csv"},
          planDedupe};
}

}  // namespace sudoku
