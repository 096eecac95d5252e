#include "pipeline/run/run.hpp"

#include <numeric>

#include "pipeline/run/ledger.hpp"
#include "pipeline/run/worker.hpp"
#include "pipeline/support/error.hpp"

namespace sudoku {
namespace {

Brief briefFor(const JobTraits& job, std::span<const Field> fields, SearchLimits limits, int maxRating) {
  Needs needs = job.needs;
  for (const Field& field : fields) needs = needs | field.kind->needs;
  limits.solutions = std::max<std::uint64_t>(needs.uniqueness ? 2 : 1, needs.count ? job.countLimit : 1);
  return {needs.solution, std::move(limits), job.countLimit, job.acceptsUnsolvable, needs.steps, maxRating};
}

class Run final : public Stages {
 public:
  Run(Source& source, Job& job, Sink& sink, const RunOptions& options)
      : source_(source),
        options_(options),
        spareRecords_(options.threads + 1),
        spareBuffers_(options.threads + 4),
        schedule_(options.threads, options.firstBatch),
        shop_{job,
              sink,
              options.observer != nullptr ? *options.observer : nobody_,
              schedule_,
              spareRecords_,
              spareBuffers_,
              briefFor(job.traits(), sink.fields(),
                       {.guesses = options.maxGuesses, .stop = stop_.get_token()}, options.maxRating),
              options.rules.isClassic() ? nullptr : std::make_shared<const RuleSet>(options.rules)},
        workers_(options.threads),
        ledger_(shop_.observer) {}

  RunResult perform() {
    const Stopwatch watch;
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
      shop_.job.finish();
    }
    const Stopwatch committing;
    shop_.observer.beforeWriting();
    shop_.sink.commit(ledger_.total());
    times_.write += committing.seconds();

    times_.order = schedule_.lockedSeconds();
    for (const std::unique_ptr<Worker>& worker : workers_) {
      times_.workers.push_back(worker ? worker->seconds() : 0);
      times_.order += worker ? worker->secondsInOrder() : 0;
    }
    return {false, ledger_.total(), ledger_.total().failed == 0 && !ledger_.missesRecords(), watch.seconds(),
            times_};
  }

  void claim(const Wake& wake) override {
    const std::optional<std::size_t> wanted = schedule_.startClaim(wake);
    if (!wanted) return;
    const Stopwatch watch;
    std::optional<Work> work;
    try {
      if (std::unique_ptr<Chunk> chunk = source_.claim(*wanted)) work = {.chunk = std::move(chunk)};
    } catch (...) {
      work = failingWork(std::current_exception(), nullptr);
    }
    times_.claim += watch.seconds();
    const bool isLast = !work || !work->chunk;
    schedule_.endClaim(std::move(work), isLast, wake);
  }

  void work(unsigned worker, const Wake& wake) override {
    if (!workers_[worker]) workers_[worker] = std::make_unique<Worker>(shop_);
    if (const std::optional<Schedule::Ticket> ticket = schedule_.take(wake))
      workers_[worker]->perform(*ticket, wake);
  }

  void write(const Wake& wake) override {
    while (std::optional<Output> output = schedule_.nextToWrite(wake)) {
      const Stopwatch watch;
      try {
        hasEndedEarly_ = !deliver(*output);
      } catch (...) {
        failure_ = std::current_exception();
      }
      if (hasEndedEarly_ || failure_) stop();
      output.reset();
      times_.write += watch.seconds();
    }
  }

 private:
  bool deliver(const Output& output) {
    bool wantsMore = true;
    if (output.tally.written > 0) {
      if (output.bytes->size() > 0) shop_.observer.beforeWriting();
      wantsMore = shop_.sink.write(view(*output.bytes));
    }
    ledger_.take(output);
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
  Workshop shop_;
  /// Each is made when its thread first comes to work.
  std::vector<std::unique_ptr<Worker>> workers_;
  StageTimes times_;
  // The writer's.
  Ledger ledger_;
  bool hasEndedEarly_ = false;
  std::exception_ptr failure_;
};

}  // namespace

double StageTimes::allWorkers() const { return std::reduce(workers.begin(), workers.end()); }

RunResult run(Source& source, Job& job, Sink& sink, const RunOptions& options) {
  return Run(source, job, sink, options).perform();
}

}  // namespace sudoku
