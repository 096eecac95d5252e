#include "pipeline/files/file_run.hpp"

#include "pipeline/files/bytes/same_file.hpp"
#include "pipeline/files/file_sink.hpp"
#include "pipeline/files/frequency_sink.hpp"
#include "pipeline/support/error.hpp"

namespace sudoku {
namespace {

std::unique_ptr<FileSink> openSink(OutputPlan plan, ShardPlace place, const FileRun& request,
                                   RunOptions& options) {
  if (request.kept != nullptr && request.kept->takenOver() != nullptr)
    options.resumed = request.kept->takenOver()->bookmark;
  options.keepsBookmarks = request.kept != nullptr;
  auto sink = std::make_unique<FileSink>(std::move(plan), place, options.stop, request.kept);
  if (!sink->warning().empty() && options.observer != nullptr)
    options.observer->report({Diagnostic::Kind::Warning, "", sink->warning()});
  return sink;
}

}  // namespace

RunResult runOnFiles(Job& job, const FileRun& request) {
  const Stopwatch watch;
  const JobTraits& traits = job.traits;
  const OutputWish wish(request.output, traits);
  FileSource source(request.inputs, wish.addReadingNeeds(request.read, traits), request.shard,
                    request.options.stop);
  OutputPlan plan = planOutput(wish, traits,
                               {.shape = source.firstInput().notation().shape(),
                                .hasRules = !request.options.rules.isClassic(),
                                .first = &source.firstInput(),
                                .isReplacedByOutput = findAmong(wish.path, request.inputs).has_value()});
  // No shard could know whether an earlier one has kept any record.
  if (traits.selects && request.shard && !makeWriter(plan.write)->separator().empty())
    throw Error("shards that leave out records cannot be joined in the format {}; use --to line",
                nameOf(plan.write.format));
  source.require(plan.requirements);
  job.keys = plan.keys;
  const auto isIndex = [](const Field& field) { return field.kind->needs.index; };
  if (request.shard &&
      (std::ranges::any_of(plan.write.fields, isIndex) || std::ranges::any_of(job.keys, isIndex)))
    throw Error(
        "a shard cannot know the field index, since it skips the records before it; first add the index as a "
        "column, with 'sudoku convert' and --fields");

  RunOptions options = request.options;
  std::unique_ptr<Sink> sink;
  if (request.countsValues) {
    sink = std::make_unique<FrequencySink>(plan);
  } else if (request.ordering) {
    sink = std::make_unique<OrderingSink>(openSink(std::move(plan), {}, request, options), *request.ordering,
                                          job.keys);
  } else {
    sink = openSink(std::move(plan), {request.shard.value_or(Shard()).index == 0, source.followsRecords()},
                    request, options);
  }
  // A puzzle whose rule was not understood mostly has several solutions. The search for a second must not use
  // up a limit of the user's.
  const Layout& layout = source.firstInput().layout();
  options.seeksSecondSolution = !layout.info.unused.empty() && options.maxGuesses == RunOptions().maxGuesses;
  RunResult result = run(source, job, *sink, options);
  result.seconds = watch.seconds();
  if (request.ordering && request.ordering->kind == Ordering::Kind::Sample)
    result.tally.written = std::min(result.tally.written, request.ordering->sampleSize);
  return result;
}

RunResult runOnIndexes(Job& job, std::uint64_t count, Producer produce, const FileRun& request, Shape shape) {
  const Shard shard = request.shard.value_or(Shard());
  IndexSource source(shard.begin(count), shard.end(count), std::move(produce));
  const Expected records{.shape = shape, .hasRules = !request.options.rules.isClassic(), .isGenerated = true};
  RunOptions options = request.options;
  const auto sink = openSink(planOutput({request.output, job.traits}, job.traits, records),
                             {shard.index == 0, shard.begin(count) > 0}, request, options);
  return run(source, job, *sink, options);
}

}  // namespace sudoku
