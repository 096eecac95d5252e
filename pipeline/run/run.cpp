#include "pipeline/run/run.hpp"

#include <numeric>

#include "pipeline/run/ledger.hpp"
#include "pipeline/run/worker.hpp"
#include "pipeline/support/error.hpp"

namespace sudoku {
namespace {

RunSettings settingsFor(const Job& job, std::span<const Field> fields, const RunOptions& options,
                        std::stop_token stop) {
  Needs needs = job.traits.needs;
  for (const Field& key : job.keys) needs = needs | key.kind->needs;
  for (const Field& field : fields) needs = needs | field.kind->needs;
  const std::uint64_t solutions = std::max<std::uint64_t>(
      needs.uniqueness || options.seeksSecondSolution ? 2 : 1, needs.count ? job.traits.countLimit : 1);
  return {needs,
          {solutions, options.maxGuesses, std::move(stop)},
          job.traits.countLimit,
          job.traits.acceptsUnsolvable,
          options.maxRating,
          options.threads,
          options.keepsBookmarks};
}

class Run final : public Stages {
 public:
  Run(Source& source, const Job& job, Sink& sink, const RunOptions& options)
      : source_(source),
        options_(options),
        parts_{job, sink, options.observer != nullptr ? *options.observer : nobody_,
               settingsFor(job, sink.fields(), options, stop_.get_token()),
               options.rules.isClassic() ? nullptr : std::make_shared<const RuleSet>(options.rules),
               Recycler<Records>(options.threads + 1),
               // All are kept: a freed one stays in its thread's heap, where no other thread can use it.
               Recycler<Buffer>(4 * std::size_t{options.threads} + 32),
               Schedule(options.threads, options.firstBatch)},
        workers_(options.threads),
        ledger_(parts_.observer) {}

  RunResult perform() {
    const Stopwatch watch;
    if (options_.resumed) resume(*options_.resumed);
    {
      const std::stop_callback fromOutside(options_.stop, [this] { stop(); });
      options_.drive(*this, options_.threads);
    }
    if (options_.stop.stop_requested()) return {.wasStopped = true};
    if (failure_) std::rethrow_exception(failure_);
    if (!hasEndedEarly_) {
      // The stages would also come to rest, without a word, if one had not been woken.
      if (!parts_.schedule.isComplete()) throw Error("internal error: the run ended with work left undone");
      ledger_.close();
      if (parts_.job.finish) parts_.job.finish();
    }
    times_.order = parts_.schedule.lockedSeconds();
    for (const std::unique_ptr<Worker>& worker : workers_) {
      times_.workers.push_back(worker ? worker->seconds() : 0);
      times_.order += worker ? worker->secondsInOrder() : 0;
    }
    RunResult result{false, ledger_.total(), ledger_.total().failed == 0 && !ledger_.missesRecords(),
                     0,     times_,          ledger_.advice()};
    // Nothing may fail after the commit, or a run that says so would have replaced its output.
    const Stopwatch committing;
    parts_.observer.finish(result.tally.failed);
    parts_.sink.commit(result.tally);
    result.times.write += committing.seconds();
    result.seconds = watch.seconds();
    return result;
  }

  void claim(const Wake& wake) override {
    stopIfThrows([&] {
      if (!parts_.schedule.startClaim(wake)) return;
      const Stopwatch watch;
      std::optional<Work> work;
      try {
        if (std::optional<Chunk> chunk = source_.claim(recordsInChunk(options_.threads)))
          work = {std::move(*chunk)};
      } catch (...) {
        work = {.error = std::current_exception()};
      }
      times_.claim += watch.seconds();
      parts_.schedule.endClaim(std::move(work), source_.recordsLeft(), wake);
    });
  }

  void work(unsigned worker, const Wake& wake) override {
    stopIfThrows([&] {
      if (!workers_[worker]) workers_[worker] = std::make_unique<Worker>(parts_);
      workers_[worker]->work(wake);
    });
  }

  void write(const Wake& wake) override {
    stopIfThrows([&] {
      while (std::optional<Output> output = parts_.schedule.nextToWrite(wake)) {
        const Stopwatch watch;
        hasEndedEarly_ = !deliver(*output);
        if (hasEndedEarly_) stop();
        output.reset();
        times_.write += watch.seconds();
      }
    });
  }

 private:
  void resume(const Bookmark& bookmark) {
    parts_.resumed = bookmark;
    if (parts_.job.replay) parts_.resumed.place = {};
    parts_.observer.takeOver(bookmark.tally.records, source_.resume(parts_.resumed));
    parts_.nextIndex = parts_.resumed.place.allRecords;
    ledger_.resume(parts_.resumed);
  }

  template <class Stage>
  void stopIfThrows(Stage stage) noexcept {
    const std::exception_ptr error = errorOf(stage);
    if (!error) return;
    if (!hasFailed_.test_and_set()) failure_ = error;
    stop();
  }

  bool deliver(const Output& output) {
    bool wantsMore = true;
    if (output.tally.written > 0) {
      if (output.bytes->size() > 0) parts_.observer.beforeWriting();
      wantsMore = parts_.sink.write(view(*output.bytes));
    }
    ledger_.take(output);
    if (output.isResumable) parts_.sink.mark(ledger_.bookmark(output));
    return wantsMore && !output.endsSource;
  }

  void stop() {
    // In this order, so that nothing that a search has left half done is ever written.
    parts_.schedule.stop();
    stop_.request_stop();
    source_.interrupt();
  }

  Source& source_;
  const RunOptions& options_;
  Observer nobody_;
  std::stop_source stop_;
  RunParts parts_;
  /// Each is made when its thread first comes to work.
  std::vector<std::unique_ptr<Worker>> workers_;
  StageTimes times_;
  // Only the writer uses these two.
  Ledger ledger_;
  bool hasEndedEarly_ = false;

  std::atomic_flag hasFailed_;
  /// The first error that a stage has thrown.
  std::exception_ptr failure_;
};

}  // namespace

double StageTimes::allWorkers() const { return std::reduce(workers.begin(), workers.end()); }

RunResult run(Source& source, const Job& job, Sink& sink, const RunOptions& options) {
  return Run(source, job, sink, options).perform();
}

}  // namespace sudoku
