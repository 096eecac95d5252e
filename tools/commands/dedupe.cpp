#include "pipeline/files/bytes/same_file.hpp"
#include "pipeline/jobs/jobs.hpp"
#include "pipeline/support/error.hpp"
#include "tools/commands/commands.hpp"

namespace sudoku {
namespace {

void planDedupe(const Arguments& arguments, Plan& plan) {
  if (arguments.has("--shard"))
    throw Error("dedupe cannot be sharded, because it has to see every record; run it without --shard");
  if (arguments.has("--common") && !arguments.has("--against")) throw Error("--common needs --against");
  const bool exact = arguments.has("--exact");
  const auto known = arguments.has("--against") ? std::make_shared<FingerprintSet>() : nullptr;
  // The files of --against are deduplicated first, which fills `known`. Their columns are not needed.
  if (known) plan.jobBefore = {{.selects = true}, dedupeJob(exact, known).run};
  plan.job = dedupeJob(exact, std::make_shared<FingerprintSet>(), known, arguments.has("--common"));
  for (const std::string& against : arguments.all("--against")) {
    if (against == "-" && readsStandardInput(plan.run.inputs))
      throw Error("standard input cannot be both the input and --against");
    plan.before.push_back(
        {{against}, {.wish = plan.run.read.wish}, {.format = Format::None}, {}, plan.run.options});
  }
  // As after `--against *.txt`.
  const std::vector<std::string>& words = arguments.typed;
  for (std::size_t i = 0; i < words.size() && arguments.operands.size() > 1; ++i) {
    const std::size_t next = words[i] == "--against"              ? i + 2
                             : words[i].starts_with("--against=") ? i + 1
                                                                  : words.size();
    if (next < words.size() && std::ranges::count(arguments.operands, words[next]) != 0)
      plan.warnings.push_back(formatMessage(
          "{} is taken for an input; to compare with several files, write --against before each",
          words[next]));
  }
}

}  // namespace

Command dedupeCommand() {
  return {
      "dedupe",
      "Drop each puzzle that is equivalent to an earlier one",
      {{"--exact", "",
        "drop only exact repeats, and keep puzzles that differ by swapped digits, rows or columns"},
       {"--against", "FILE",
        "also drop the puzzles that have an equivalent in FILE; give the option once for each file", true},
       {"--common", "", "with --against: keep only the puzzles that do have an equivalent there"}},
      {"sudoku dedupe puzzles.txt", "sudoku dedupe set.csv --against puzzles.txt -o unseen.csv"},
      planDedupe};
}

}  // namespace sudoku
