#pragma once

#include <atomic>
#include <condition_variable>
#include <list>
#include <mutex>
#include <optional>
#include <variant>

#include "pipeline/run/chunk.hpp"
#include "pipeline/run/output.hpp"
#include "pipeline/run/stages.hpp"

namespace sudoku {

/// Runs `action`, and returns what it has thrown, if anything.
template <class Action>
std::exception_ptr errorOf(const Action& action) {
  try {
    action();
  } catch (...) {
    return std::current_exception();
  }
  return nullptr;
}

/// Something for a worker to do.
struct Work {
  /// Without `load`, its items are some of `records`.
  Chunk items = {};
  std::shared_ptr<const Records> records = {};
  std::shared_ptr<const Origin> origin = {};
  /// It is what a job has left, so the job does not see its records.
  bool isDerived = false;
  /// Each ends the run when its turn comes. After the second, the run is complete.
  std::exception_ptr error = {};
  bool endsSource = false;
};

/// The steps that go in order. A piece of work that is past one is past those before it too.
enum class Turn : std::uint8_t { Load, Number, Job, Done };

/// Knows what is still to do, in the order of its results, and says which stages are due. Workers always take
/// the earliest work, and run ahead of a slow piece until the finished bytes behind it reach a budget.
class Schedule {
  struct Piece;

 public:
  /// A piece of work that a worker has taken.
  using Ticket = std::list<Piece>::iterator;

  /// What a worker has just done to that many of a piece's items.
  struct Cost {
    std::size_t items = 0;
    double seconds = 0;
    std::size_t bytes = 0;
  };

  /// The state of one `JobContext::forkJoin`.
  struct Group {
    unsigned unfinished = 0;
    std::atomic<bool> isOwnerIdle = false;
    std::exception_ptr error;
    std::condition_variable changed;
  };
  struct Task {
    Group* group;
    std::function<void()> run;
  };

  Schedule(unsigned threads, std::size_t firstBatch);

  // Each stage tells the schedule what it has done, and `wake` hears what has thereby become due.

  /// False if the reader is no longer needed.
  bool startClaim(const Wake& wake);
  /// `work` is none at the end of the source. After that, or an error, nothing more is claimed.
  void endClaim(std::optional<Work> work, std::optional<std::uint64_t> recordsLeft, const Wake& wake);

  /// A forked task, or else the earliest work, cut to size. Nothing if that is no longer due.
  std::variant<std::monostate, Ticket, Task> take(const Wake& wake);
  static Work& workOf(Ticket ticket) { return ticket->work; }
  /// Replaces a chunk by its records, cut to size.
  void endLoad(Ticket ticket, Work records, Cost cost, const Wake& wake);
  void follow(Ticket ticket, Work follower, const Wake& wake);
  void finish(Ticket ticket, Output output, Cost cost, const Wake& wake);

  /// See `JobContext`. Returns the seconds for which this thread has run steps.
  double inOrder(Ticket ticket, Turn turn, const std::function<void()>& step);

  void fork(Task task, const Wake& wake);
  /// Runs a task that `take` has given out.
  void help(const Task& task, const Wake& wake);
  /// Runs the group's tasks, or waits for them. Returns the seconds that it has waited.
  double join(Group& group);

  /// The next output in order; none if the writer has caught up, and is to rest.
  std::optional<Output> nextToWrite(const Wake& wake);

  /// Nothing more becomes due, and nobody waits for a turn.
  void stop();

  unsigned idleWorkers() const { return idle_.load(std::memory_order_relaxed); }
  // For when all stages have come to rest.
  bool isComplete() const { return isExhausted_ && open_.empty() && ready_.empty(); }
  double lockedSeconds() const { return lockedSeconds_; }

 private:
  struct Piece {
    Work work;
    Turn next = Turn::Load;
    bool isRunning = false;
    /// While it waits for its turn, and nobody has started on this step.
    const std::function<void()>* step = nullptr;
    std::exception_ptr stepError;
    std::condition_variable turnChanged;
    /// Finished outputs that come between it and the next open piece.
    std::list<Output> behind;
  };
  using Lock = std::unique_lock<std::mutex>;

  template <class Change>
  void update(const Wake& wake, Change change);
  Due collectDue();
  bool mayClaim() const;
  std::size_t countStartable() const;
  Pacer& pacerOf(const Work& work) { return pacers_[(work.isDerived ? 2 : 0) + (work.items.load ? 1 : 0)]; }
  /// The first piece that waits, and about how many records nobody has started on.
  std::pair<Ticket, std::optional<std::uint64_t>> findFirstWaiting();
  void cutToSize(Ticket ticket, std::optional<std::uint64_t> left);
  Ticket insertAfter(Ticket ticket, Work work);
  Ticket insertBefore(Ticket next, Work work, Turn turn);
  /// The piece whose turn that is, if it waits for it.
  Piece* findDue(Turn turn);
  void passTurns();
  static void run(const Task& task, Lock& lock);

  const unsigned threads_;
  /// The most bytes that finished outputs and claimed chunks may hold together.
  const std::size_t budget_;

  std::mutex mutex_;
  /// Four: for the source's records and chunks, and for those that the job makes.
  std::vector<Pacer> pacers_;
  std::list<Piece> open_;
  std::list<Task> tasks_;
  /// Outputs whose turn has come.
  std::list<Output> ready_;
  std::size_t waiting_ = 0;
  unsigned running_ = 0;
  /// Workers that have been woken, and have not yet taken anything.
  unsigned woken_ = 0;
  unsigned awaitingTurn_ = 0;
  std::size_t heldBytes_ = 0;
  std::size_t readyBytes_ = 0;
  std::optional<std::uint64_t> unclaimedRecords_;
  bool isClaiming_ = true;
  bool isWriting_ = false;
  bool isExhausted_ = false;
  bool isStopped_ = false;
  std::atomic<unsigned> idle_ = 0;
  double lockedSeconds_ = 0;
};

}  // namespace sudoku
