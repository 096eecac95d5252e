#include "pipeline/run/run.hpp"

#include <numeric>

#include "pipeline/run/ledger.hpp"
#include "pipeline/run/worker.hpp"
#include "pipeline/support/error.hpp"

namespace sudoku {
namespace {

RunSettings settingsFor(const Job& of, std::span<const Field> fields, const RunOptions& options,
                        std::stop_token stop) {
  const JobTraits& job = of.traits;
  Needs needs = job.needs;
  for (const Field& key : of.keys) needs = needs | key.kind->needs;
  for (const Field& field : fields) needs = needs | field.kind->needs;
  const std::uint64_t solutions = std::max<std::uint64_t>(
      needs.uniqueness || options.seeksSecondSolution ? 2 : 1, needs.count ? job.countLimit : 1);
  return {needs,
          {solutions, options.maxGuesses, std::move(stop)},
          job.countLimit,
          job.acceptsUnsolvable,
          options.maxRating,
          options.threads,
          options.keepsBookmarks};
}

class Run final : public Stages {
 public:
  Run(Source& source, Job& job, Sink& sink, const RunOptions& options)
      : source_(source),
        options_(options),
        spareRecords_(options.threads + 1),
        // All are kept: a freed one stays in its thread's heap, where no other thread can use it.
        spareBuffers_(4 * std::size_t{options.threads} + 32),
        schedule_(options.threads, options.firstBatch),
        parts_{job,
               sink,
               options.observer != nullptr ? *options.observer : nobody_,
               schedule_,
               spareRecords_,
               spareBuffers_,
               settingsFor(job, sink.fields(), options, stop_.get_token()),
               options.rules.isClassic() ? nullptr : std::make_shared<const RuleSet>(options.rules),
               nextIndex_,
               resumed_},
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
      if (!schedule_.isComplete()) throw Error("internal error: the run ended with work left undone");
      ledger_.close();
      if (parts_.job.finish) parts_.job.finish();
    }
    times_.order = schedule_.lockedSeconds();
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
      if (!schedule_.startClaim(wake)) return;
      const Stopwatch watch;
      std::optional<Work> work;
      try {
        if (std::optional<Chunk> chunk = source_.claim(recordsInChunk(options_.threads)))
          work = {std::move(*chunk)};
      } catch (...) {
        work = {.error = std::current_exception()};
      }
      times_.claim += watch.seconds();
      schedule_.endClaim(std::move(work), source_.recordsLeft(), wake);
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
      while (std::optional<Output> output = schedule_.nextToWrite(wake)) {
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
    resumed_ = bookmark;
    if (parts_.job.replay) resumed_.place = {};
    parts_.observer.takeOver(bookmark.tally.records, source_.resume(resumed_));
    nextIndex_ = resumed_.place.allRecords;
    ledger_.resume(resumed_);
  }

  template <class Stage>
  void stopIfThrows(Stage stage) noexcept {
    try {
      stage();
    } catch (...) {
      if (!hasFailed_.test_and_set()) failure_ = std::current_exception();
      stop();
    }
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
    schedule_.stop();
    stop_.request_stop();
    source_.interrupt();
  }

  Source& source_;
  const RunOptions& options_;
  Observer nobody_;
  std::stop_source stop_;
  Recycler<Records> spareRecords_;
  Recycler<Buffer> spareBuffers_;
  Schedule schedule_;
  std::atomic<std::uint64_t> nextIndex_ = 0;
  Bookmark resumed_;
  RunParts parts_;
  /// Each is made when its thread first comes to work.
  std::vector<std::unique_ptr<Worker>> workers_;
  StageTimes times_;
  // The writer's.
  Ledger ledger_;
  bool hasEndedEarly_ = false;

  std::atomic_flag hasFailed_;
  /// The first.
  std::exception_ptr failure_;
};

}  // namespace

double StageTimes::allWorkers() const { return std::reduce(workers.begin(), workers.end()); }

RunResult run(Source& source, Job& job, Sink& sink, const RunOptions& options) {
  return Run(source, job, sink, options).perform();
}

}  // namespace sudoku
