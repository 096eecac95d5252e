#pragma once

#include "pipeline/run/job.hpp"
#include "pipeline/run/observer.hpp"
#include "pipeline/run/schedule.hpp"
#include "pipeline/run/sink.hpp"
#include "pipeline/support/recycler.hpp"

namespace sudoku {

/// What all workers of a run share.
struct Workshop {
  Job& job;
  Sink& sink;
  Observer& observer;
  Schedule& schedule;
  Recycler<Records>& spareRecords;
  Recycler<Buffer>& spareBuffers;
  Brief brief;
  /// Added to every record; null if there are none.
  std::shared_ptr<const RuleSet> rules;
};

/// Takes one piece of work at a time all the way: load, job, fields, encode. Its batch and its buffer are its
/// own, and only finished bytes leave it.
class Worker final : private Shift {
 public:
  explicit Worker(const Workshop& shop) : shop_(shop), batch_(shop.brief) {}

  void perform(Schedule::Ticket ticket, const Wake& wake);

  /// Without the turns, for which it waited or which held up the others.
  double seconds() const { return seconds_ - turns_.waiting - turns_.inside; }
  double secondsInOrder() const { return turns_.inside; }

 private:
  void load(Output& output, const Wake& wake);
  /// Returns the size of the results.
  std::size_t runBatch(const Work& work, Output& output);
  void summarise(Output& output);
  std::vector<Work> findFollowers(const Work& work);
  double shareDoneOf(const Work& work) const {
    return work.shareEach * static_cast<double>(batch_.itemsDone());
  }

  std::shared_ptr<const Records> records() const override { return Schedule::workOf(ticket_).records; }
  std::size_t firstRecord() const override { return Schedule::workOf(ticket_).first; }
  void computeFields() override;
  void inOrder(const std::function<void()>& step) override;
  std::function<unsigned()> idleWorkers() const override;

  const Workshop& shop_;
  Batch batch_;
  std::shared_ptr<Buffer> buffer_;
  Schedule::Ticket ticket_;
  double seconds_ = 0;
  TurnTime turns_;
};

/// Work that ends the run with `error` when its turn comes.
Work failingWork(const std::exception_ptr& error, std::shared_ptr<const Origin> origin);

}  // namespace sudoku
