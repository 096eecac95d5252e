#include "tools/cli/batch_command.hpp"

#include <fmt/ranges.h>
#include <unistd.h>

#include "engine/solver/lanes/kernel.hpp"
#include "pipeline/jobs/generate_job.hpp"
#include "pipeline/support/error.hpp"
#include "pipeline/support/text.hpp"
#include "tools/cli/console.hpp"
#include "tools/cli/shared_files.hpp"
#include "tools/cli/version.hpp"

namespace sudoku {

std::string describeRate(double rate) {
  return rate < 10 ? fmt::format("{:.2g}", rate) : withCommas(static_cast<std::uint64_t>(rate));
}

BatchCommand::BatchCommand(const Arguments& arguments, bool drawsMarks)
    : request(fileRunFrom(arguments, drawsMarks)), arguments_(arguments) {
  refuseSharedFiles(arguments, {"--stats"});
  refuseToOverwrite(arguments, "--output", {"--against", "--answers"});
  if (const std::optional<std::string> path = arguments.text("--stats")) stats_.emplace(*path);
}

std::uint64_t BatchCommand::useSeed() { return seed_.emplace(seedFrom(arguments_)); }

ExitCode BatchCommand::runOnInputs(Job& job) {
  return report(job, observe(request, [&](const FileRun& run) { return runOnFiles(job, run); }));
}

ExitCode BatchCommand::generate(decltype(puzzlesFrom)* plan) {
  const std::uint64_t count = parseCount("N", arguments_.operands.front(), 1, longestSeries(arguments_));
  const Generation generation = plan(arguments_, request.options.rules, useSeed(), count);
  GenerateJob job(generation.traits);
  return report(job, observe(request, [&](const FileRun& run) {
                  return runOnIndexes(job, count, generation.produce, run, generation.notation.shape());
                }));
}

bool BatchCommand::runAhead(Job& job, const FileRun& other) const {
  return observe(other, [&](const FileRun& run) { return runOnFiles(job, run); }).allSucceeded;
}

RunResult BatchCommand::observe(FileRun observed,
                                const std::function<RunResult(const FileRun&)>& perform) const {
  const std::string& path = observed.output.path;
  const bool isShown = (path == "-" || path.starts_with("/dev/")) && path != "/dev/null" &&
                       observed.output.format != Format::None && isatty(STDOUT_FILENO) != 0;
  Console console(showsProgress(arguments_), isShown);
  observed.options.observer = &console;
  RunResult result = perform(observed);
  console.finish(result.tally);
  return result;
}

ExitCode BatchCommand::report(const Job& job, const RunResult& result) {
  const Tally& tally = result.tally;
  std::vector<std::string> inWords;
  std::vector<std::string> inJson;
  for (std::size_t i = 0; i < kStatusNames.size(); ++i) {
    if (tally.statuses[i] > 0)
      inWords.push_back(fmt::format("{} {}", withCommas(tally.statuses[i]), kStatusNames[i]));
    inJson.push_back(fmt::format("\"{}\": {}", kStatusNames[i], tally.statuses[i]));
  }
  if (job.traits().selects) {
    inWords.push_back(fmt::format("{} kept, {} dropped", withCommas(tally.written),
                                  withCommas(tally.records - tally.written - tally.failed)));
  }

  if (tally.written != tally.records && !job.traits().selects)
    inWords.push_back(withCommas(tally.written) + " written");

  const JobSummary own = job.summary();
  if (!own.words.empty()) inWords.push_back(own.words);
  std::string counts;
  for (const auto& [name, count] : own.counts) counts += fmt::format("\"{}\": {}, ", name, count);

  if (stats_) {
    const StageTimes& times = result.times;
    stats_->write(fmt::format(
        R"({{"version": "{}", "command": "{}", "seed": {}, "threads": {}, "kernel": "{}", )"
        R"("records": {}, "written": {}, "statuses": {{{}}}, {}"guesses": {}, "seconds": {:.6f}, )"
        R"("worker_seconds": {:.6f}, "claim_seconds": {:.6f}, "order_seconds": {:.6f}, )"
        R"("write_seconds": {:.6f}, "usable_cores": {:.1f}, "thread_seconds": [{:.6f}]}})"
        "\n",
        programVersion(), arguments_.command, seed_ ? std::to_string(*seed_) : "null",
        request.options.threads, activeKernel().name, tally.records, tally.written, fmt::join(inJson, ", "),
        counts, tally.guesses, result.seconds, times.allWorkers(), times.claim, times.order, times.write,
        times.coresFed(), fmt::join(times.workers, ", ")));
    stats_->commit();
  }
  if (!arguments_.has("--quiet")) {
    printMessage(fmt::format(
        "{}: {} record{}{} in {:.3f} s, {} a second on {} thread{}{}", arguments_.command,
        withCommas(tally.records), tally.records == 1 ? "" : "s",
        inWords.empty() ? "" : fmt::format(" ({})", fmt::join(inWords, ", ")), result.seconds,
        describeRate(static_cast<double>(tally.records) / result.seconds), request.options.threads,
        request.options.threads == 1 ? "" : "s", seed_ ? fmt::format(", seed {}", *seed_) : ""));
  }
  return result.allSucceeded ? ExitCode::Success : ExitCode::RecordsFailed;
}

}  // namespace sudoku
