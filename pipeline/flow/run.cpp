#include "pipeline/flow/run.hpp"

#include <algorithm>
#include <chrono>
#include <utility>

#include "engine/rules/registry.hpp"
#include "pipeline/flow/input_feed.hpp"
#include "pipeline/flow/reporter.hpp"
#include "pipeline/io/error.hpp"
#include "pipeline/io/output_file.hpp"

namespace sudoku {
namespace {

using Clock = std::chrono::steady_clock;

/// The way of every record: feed, job, fields, format, file.
class Run {
 public:
  Run(Job& job, Feed& feed, const OutputPlan& plan, RunSettings& settings, ChunkBounds chunks)
      : job_(job),
        feed_(feed),
        plan_(plan),
        settings_(settings),
        sizer_(
            needsRatings(plan.write().fields)
                ? ChunkBounds{1, std::min(chunks.first, kSlowJobChunks.first), chunks.most, chunks.isStrict}
                : chunks,
            settings.threads),
        analysis_(plan.write().fields, job.traits().countLimit, settings.limits()),
        writer_(makeWriter(plan.write())),
        file_(plan.write().format == Format::None ? "/dev/null" : settings.output.path),
        reporter_(settings.showsProgress),
        separator_(packed(writer_->separator())),
        hasRecords_(feed.followsRecords()) {
    if (job.traits().needsSolutions) analysis_.keepSolutions();
    if (isNpy() && !file_.canRewrite())
      throw Error("npy needs a regular file, because its header is completed at the end; use -o");
    if (job.traits().selects && settings.shard && !writer_->separator().empty()) {
      throw Error("shards that select records cannot be joined in the format {}; use line",
                  nameOf(plan.write().format));
    }
  }

  RunResult perform(Clock::time_point start) {
    const bool isLaterShard = settings_.shard && settings_.shard->index > 0 && !isNpy();
    // Also if it is empty, because a compressed file needs at least one member.
    file_.write(packed(isLaterShard ? "" : writer_->header(0)));

    Stages stages{.read = [this](Chunk& chunk) { return feed_.next(chunk, sizer_); },
                  .work = [this](Chunk& chunk) { work(chunk); },
                  .inOrder = {},
                  .finish = {},
                  .write = [this](Chunk& chunk) { return write(chunk); }};
    if (job_.traits().isOrdered) {
      stages.inOrder = [this](Chunk& chunk) { job_.runInOrder(chunk.batch); };
      stages.finish = [this](Chunk& chunk) { finish(chunk); };
    }
    settings_.schedule(stages, settings_.threads, settings_.stop);

    if (isNpy()) file_.rewriteStart(writer_->header(reporter_.total().written));
    file_.commit();
    reporter_.finish();
    return {reporter_.total(), reporter_.allSucceeded(),
            std::chrono::duration<double>(Clock::now() - start).count()};
  }

 private:
  bool isNpy() const { return plan_.write().format == Format::Npy; }

  std::string packed(std::string_view text) const {
    Buffer bytes;
    append(bytes, text);
    compress(plan_.compression(), bytes);
    return std::string(view(bytes));
  }

  void work(Chunk& chunk) const {
    chunk.batch.clear();
    feed_.load(chunk);
    if (!settings_.rules.isClassic()) addSharedRules(chunk.batch);
    chunk.tally = {.records = chunk.batch.size()};
    job_.run(chunk.batch, analysis_);
    if (!job_.traits().isOrdered) finish(chunk);
  }

  void addSharedRules(Batch& batch) const {
    const auto shared = std::make_shared<const RuleSet>(settings_.rules);
    for (std::size_t index = 0; index < batch.size(); ++index) {
      std::shared_ptr<const RuleSet>& rules = batch.editDetails(index).rules;
      if (!rules) {
        rules = shared;
        continue;
      }
      RuleSet both = *rules;
      for (const std::string& name : shared->names) addRuleName(both, name);
      rules = std::make_shared<const RuleSet>(std::move(both));
    }
  }

  void finish(Chunk& chunk) const {
    Batch& batch = chunk.batch;
    analysis_.completeFields(batch);
    const bool selects = job_.traits().selects;
    for (Record& record : batch.records) {
      record.dropped |= selects && isFailure(record.status);
      chunk.tally.written += record.dropped ? 0 : 1;
      if (record.isExtraCopy) continue;
      ++chunk.tally.statuses[static_cast<std::size_t>(record.status)];
      chunk.tally.failed += isFailure(record.status) ? 1 : 0;
    }
    chunk.tally.guesses = batch.guesses;
    std::ranges::stable_sort(batch.problems, {}, [](const Problem& problem) {
      return std::pair(problem.place.offset, problem.place.line);
    });

    plan_.checkLosses(batch);
    chunk.output.clear();
    writer_->write(batch, chunk.output);
    if (chunk.output.size() > 0) compress(plan_.compression(), chunk.output);
  }

  bool write(Chunk& chunk) {
    if (!chunk.error && chunk.tally.written > 0) {
      if (isOnTerminal_) reporter_.eraseProgress();
      if (std::exchange(hasRecords_, true) && !writer_->separator().empty()) file_.write(separator_);
      file_.write(view(chunk.output));
    }
    reporter_.take(chunk);
    return !chunk.batch.endsRun;
  }

  Job& job_;
  Feed& feed_;
  const OutputPlan& plan_;
  RunSettings& settings_;
  ChunkSizer sizer_;
  Analysis analysis_;
  std::unique_ptr<RecordWriter> writer_;
  OutputFile file_;
  Reporter reporter_;
  std::string separator_;
  bool hasRecords_;
  bool isOnTerminal_ = file_.isTerminal();
};

}  // namespace

RunResult runOnInputs(Job& job, RunSettings settings) {
  const Clock::time_point start = Clock::now();
  OutputPlan plan(settings.output, job.traits());
  settings.read.wantsColumns = plan.needsColumns();
  settings.read.wantsStatedSolution =
      job.traits().needsStatedSolution ||
      (plan.needsColumns() && plan.askedFormat() && !namesFields(*plan.askedFormat()));

  InputFeed feed(settings.inputs, settings.read, settings.shard, settings.stop.get_token());
  const bool hasRules = !settings.rules.isClassic();
  plan.settle(&feed.firstInput(), hasRules);
  feed.onOpen([&plan](const Input& input) { plan.checkLaterInput(input); });

  ChunkBounds chunks = job.traits().chunks;
  if (hasRules || feed.firstInput().layout().hasRules || job.traits().countLimit > 1000)
    chunks.least = chunks.first = 1;
  return Run(job, feed, plan, settings, chunks).perform(start);
}

RunResult runOnIndexes(Job& job, std::uint64_t count, Producer produce, RunSettings settings) {
  const Clock::time_point start = Clock::now();
  OutputPlan plan(settings.output, job.traits());
  plan.settle(nullptr, !settings.rules.isClassic() || job.traits().makesRules);
  IndexFeed feed(count, settings.shard.value_or(Shard{}), std::move(produce));
  return Run(job, feed, plan, settings, job.traits().chunks).perform(start);
}

}  // namespace sudoku
