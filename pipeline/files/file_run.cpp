#include "pipeline/files/file_run.hpp"

#include "pipeline/files/bytes/same_file.hpp"
#include "pipeline/files/file_sink.hpp"
#include "pipeline/files/frequency_sink.hpp"
#include "pipeline/support/error.hpp"

namespace sudoku {

RunResult runOnFiles(Job& job, const FileRun& request) {
  const Stopwatch watch;
  const JobTraits& traits = job.traits();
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
    throw Error("shards that select records cannot be joined in the format {}; use line",
                nameOf(plan.write.format));
  source.require(plan.likeness);
  std::unique_ptr<Sink> sink;
  if (request.countsValues) {
    sink = std::make_unique<FrequencySink>(plan);
  } else {
    sink = std::make_unique<FileSink>(
        std::move(plan), ShardPlace{request.shard.value_or(Shard()).index == 0, source.followsRecords()},
        request.options.stop);
  }

  RunOptions options = request.options;
  // A puzzle whose rule was not understood mostly has several solutions. The search for a second must not use
  // up a limit of the user's.
  const Layout& layout = source.firstInput().layout();
  options.seeksSecondSolution = !layout.unused.empty() && options.maxGuesses == RunOptions().maxGuesses;
  RunResult result = run(source, job, *sink, options);
  result.seconds = watch.seconds();
  return result;
}

RunResult runOnIndexes(Job& job, std::uint64_t count, Producer produce, const FileRun& request, Shape shape) {
  const Shard shard = request.shard.value_or(Shard());
  IndexSource source(shard.begin(count), shard.end(count), std::move(produce));
  const Expected records{.shape = shape, .hasRules = !request.options.rules.isClassic(), .isGenerated = true};
  FileSink sink(planOutput({request.output, job.traits()}, job.traits(), records),
                {shard.index == 0, shard.begin(count) > 0});
  return run(source, job, sink, request.options);
}

}  // namespace sudoku
