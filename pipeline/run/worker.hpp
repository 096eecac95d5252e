#pragma once

#include "pipeline/run/job.hpp"
#include "pipeline/run/observer.hpp"
#include "pipeline/run/schedule.hpp"
#include "pipeline/run/sink.hpp"
#include "pipeline/support/recycler.hpp"

namespace sudoku {

/// What all workers of a run share.
struct RunParts {
  const Job& job;
  Sink& sink;
  Observer& observer;
  RunSettings settings;
  /// Added to every record; null if there are none.
  std::shared_ptr<const RuleSet> rules;
  Recycler<Records> spareRecords;
  Recycler<Buffer> spareBuffers;
  /// After the recyclers, which must outlive what it holds.
  Schedule schedule;
  /// The index of the next record of a source that does not know it. It is kept only while it is needed.
  std::atomic<std::uint64_t> nextIndex = 0;
  /// What a stopped run has done.
  Bookmark resumed = {};
};

/// Takes one piece of work at a time all the way: load, job, fields, encode. Its batch and its buffer are its
/// own, and only finished bytes leave it.
class Worker final : private JobContext {
 public:
  explicit Worker(RunParts& run) : run_(run), batch_(run.settings) {}

  /// Does whatever the schedule has next.
  void work(const Wake& wake);

  /// The time for which it has worked, without waits and without the steps that go in order.
  double seconds() const { return seconds_ - waited_ - inOrder_; }
  double secondsInOrder() const { return inOrder_; }

 private:
  void perform();
  void load(Output& output);
  void giveIndexes(Records& records);
  /// How many of those from `first` on a stopped run has done.
  std::size_t countDone(const Records& records, std::size_t first, std::size_t count) const;
  void takeTurn(Turn turn, const std::function<void()>& step);
  /// Returns the size of the results.
  std::size_t runBatch(Output& output);
  void leaveRest();
  void summarise(Output& output);

  const RunSettings& settings() const override { return run_.settings; }
  std::span<const Field> keys() const override { return run_.job.keys; }
  void inOrder(const std::function<void()>& step) override;
  void forkJoin(const std::function<void(TaskGroup&)>& start) override;
  void computeFields() override;

  Work& current() const { return Schedule::workOf(ticket_); }
  /// A clock that stands still while this worker waits.
  double busyTime() const { return sinceStart_.seconds() - waited_; }

  RunParts& run_;
  Batch batch_;
  std::shared_ptr<Buffer> buffer_;
  std::size_t lastSize_ = 0;
  Schedule::Ticket ticket_;
  const Wake* wake_ = nullptr;
  Stopwatch sinceStart_;
  double seconds_ = 0;
  double waited_ = 0;
  double inOrder_ = 0;
};

}  // namespace sudoku
