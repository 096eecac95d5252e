#include "tools/cli/batch_command.hpp"

#include <fmt/ranges.h>
#include <unistd.h>

#include "engine/solver/lanes/kernel.hpp"
#include "pipeline/files/bytes/output_file.hpp"
#include "pipeline/files/read/columns.hpp"
#include "pipeline/support/error.hpp"
#include "pipeline/support/phrases.hpp"
#include "pipeline/support/text.hpp"
#include "tools/cli/console.hpp"
#include "tools/cli/run_identity.hpp"
#include "tools/cli/shared_files.hpp"
#include "tools/cli/version.hpp"

namespace sudoku {

namespace {

RunResult runObserved(const Plan& plan, Job& job, FileRun run) {
  const std::string& path = run.output.path;
  const bool isShown = (path == "-" || path.starts_with("/dev/")) && path != "/dev/null" &&
                       run.output.format != Format::None && isatty(STDOUT_FILENO) != 0;
  const bool showsSeed = plan.seed > 0U && plan.stopped == nullptr && !plan.arguments.has("--seed") &&
                         !plan.arguments.has("--quiet");
  Console console(showsProgress(plan.arguments), isShown,
                  showsSeed ? fmt::format("{}: seed {}", plan.arguments.command, plan.seed.value_or(0)) : "");
  run.options.observer = &console;
  return plan.produce.add ? runOnIndexes(job, plan.end, plan.produce, run, plan.shape) : runOnFiles(job, run);
}

void report(const Plan& plan, const RunResult& result, std::optional<OutputFile>& stats) {
  const Job& job = plan.job;
  const unsigned threads = plan.run.options.threads;
  const Tally& tally = result.tally;
  const std::uint64_t takenOver = plan.stopped != nullptr ? plan.stopped->bookmark.tally.records : 0;
  std::vector<std::string> inWords;
  std::vector<std::string> inJson;
  for (std::size_t i = 0; i < kStatusNames.size(); ++i) {
    if (tally.statuses[i] > 0)
      inWords.push_back(fmt::format("{} {}", withCommas(tally.statuses[i]), kStatusNames[i]));
    inJson.push_back(fmt::format("\"{}\": {}", kStatusNames[i], tally.statuses[i]));
  }
  if (job.traits.selects) {
    inWords.push_back(fmt::format("{} kept, {} dropped", withCommas(tally.written),
                                  withCommas(tally.records - tally.written - tally.failed)));
  }

  if (tally.written != tally.records && !job.traits.selects)
    inWords.push_back(withCommas(tally.written) + " written");

  const JobSummary own = job.summary ? job.summary(tally.counts) : JobSummary();
  if (!own.words.empty()) inWords.push_back(own.words);
  std::string counts;
  for (const auto& [name, count] : own.counts) counts += fmt::format("\"{}\": {}, ", name, count);

  if (stats) {
    const StageTimes& times = result.times;
    stats->write(fmt::format(
        R"({{"version": "{}", "command": "{}", "seed": {}, "threads": {}, "kernel": "{}", )"
        R"("records": {}, "written": {}, "statuses": {{{}}}, {}"guesses": {}, "seconds": {:.6f}, )"
        R"("worker_seconds": {:.6f}, "claim_seconds": {:.6f}, "order_seconds": {:.6f}, )"
        R"("write_seconds": {:.6f}, "usable_cores": {:.1f}, "thread_seconds": [{:.6f}]}})"
        "\n",
        programVersion(), plan.arguments.command, plan.seed ? std::to_string(*plan.seed) : "null", threads,
        activeKernel().name, tally.records, tally.written, fmt::join(inJson, ", "), counts, tally.guesses,
        result.seconds, times.allWorkers(), times.claim, times.order, times.write, times.usableCores(),
        fmt::join(times.workers, ", ")));
    stats->commit();
  }
  if (!plan.arguments.has("--quiet")) {
    printMessage(fmt::format(
        "{}: {}{} in {:.3f} s, {} a second on {}{}", plan.arguments.command, counted(tally.records, "record"),
        inWords.empty() ? "" : fmt::format(" ({})", fmt::join(inWords, ", ")), result.seconds,
        describeRate(static_cast<double>(tally.records - takenOver) / result.seconds),
        counted(threads, "thread"), plan.seed ? fmt::format(", seed {}", *plan.seed) : ""));
    if (!result.advice.empty()) printMessage(fmt::format("{}: {}", plan.arguments.command, result.advice));
  }
}

/// Whether the command writes its results as it goes, to a file that can be renamed.
bool canBeResumed(const Command& command, const FileRun& run) {
  return command.writesAsItGoes && run.output.format != Format::None &&
         OutputFile::isReplaceable(run.output.path);
}

void reportKeptWork(const KeptWork& kept, const Plan& plan) {
  for (const std::string& other : kept.others()) {
    printMessage(formatMessage(
        "sudoku: note: {} holds the unfinished work of another run, and is left alone; --restart deletes it",
        other));
  }
  if (plan.stopped == nullptr) return;
  const Tally& done = plan.stopped->bookmark.tally;
  printMessage(
      formatMessage("{}: going on from {}, which has {} from the first {}{}; --restart starts afresh",
                    plan.arguments.command, kept.path(), counted(done.written, "result"),
                    counted(done.records, "record"), plan.seed ? fmt::format(", seed {}", *plan.seed) : ""));
}

}  // namespace

ExitCode runBatchCommand(const Command& command, const Arguments& arguments) {
  Plan plan(arguments);
  refuseSharedFiles(arguments, {"--stats"});
  refuseToOverwrite(arguments, "--output", {"--against", "--answers", "--pattern"});
  // Opened first, so that a bad path does not come to light after hours of work.
  std::optional<OutputFile> stats;
  if (const std::optional<std::string> path = arguments.text("--stats")) stats.emplace(*path);
  std::optional<KeptWork> kept;
  std::optional<Checkpoint> stopped;
  if (const auto identity = canBeResumed(command, plan.run)
                                ? identifyRun(arguments, command.operands != Command::Operands::Count)
                                : std::nullopt) {
    plan.run.kept = &kept.emplace(plan.run.output.path, *identity, arguments.has("--restart"));
    if (kept->takenOver() != nullptr) plan.stopped = &stopped.emplace(*kept->takenOver());
  }
  command.plan(arguments, plan);
  for (const std::string& warning : plan.warnings) printMessage("sudoku: warning: " + warning);
  if (kept) {
    kept->setSeed(plan.seed);
    reportKeptWork(*kept, plan);
  }

  const Stopwatch watch;
  bool allSucceeded = true;
  try {
    for (const FileRun& run : plan.before)
      allSucceeded &= runObserved(plan, *plan.jobBefore, run).allSucceeded;
  } catch (const AmbiguousColumns& error) {
    throw Error(
        "{}. That option does not apply to the files of --against, so use it with 'sudoku convert' on this "
        "file first",
        error.what());
  }
  const double secondsBefore = watch.seconds();
  RunResult result = runObserved(plan, plan.job, plan.run);
  result.seconds += secondsBefore;
  try {
    if (const std::optional<Ordering>& ordering = plan.run.ordering;
        ordering && result.tally.written < ordering->sampleSize)
      printMessage(fmt::format("sudoku: warning: there are only {} records to draw from, fewer than {}",
                               withCommas(result.tally.written), withCommas(ordering->sampleSize)));
    report(plan, result, stats);
  } catch (const std::bad_alloc&) {
    // The output is in place, and the run does not fail for want of a summary.
    if (stats) throw;
  }
  return allSucceeded && result.allSucceeded ? ExitCode::Success : ExitCode::RecordsFailed;
}

}  // namespace sudoku
