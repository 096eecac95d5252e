#pragma once

#include <atomic>
#include <condition_variable>
#include <limits>
#include <list>
#include <mutex>
#include <optional>
#include <vector>

#include "pipeline/batch/batch.hpp"
#include "pipeline/run/output.hpp"
#include "pipeline/run/pacer.hpp"
#include "pipeline/run/source.hpp"
#include "pipeline/run/stages.hpp"

namespace sudoku {

/// Something for a worker to do: a chunk to load, some of its records, or some items of a series.
struct Work {
  std::shared_ptr<Chunk> chunk = {};
  std::shared_ptr<const Records> records = {};
  std::shared_ptr<const Series> series = {};
  std::size_t first = 0;
  std::size_t count = 0;
  /// Set for what has proved heavy.
  std::size_t mostAtOnce = std::numeric_limits<std::size_t>::max();
  std::shared_ptr<const Origin> origin = {};
  double shareEach = 0;
  /// The run is complete when its turn comes.
  bool endsSource = false;

  Work after(std::size_t items) const {
    Work rest = *this;
    rest.first += items;
    rest.count -= items;
    return rest;
  }
};

/// Knows what is still to do, in the order of its results, and says which stages are due. Workers always take
/// the earliest work, and run ahead of a slow batch until the finished bytes behind it reach a budget.
class Schedule {
  struct Piece;

 public:
  /// A piece of work that a worker has taken.
  using Ticket = std::list<Piece>::iterator;

  /// What a batch has cost.
  struct Cost {
    std::size_t records = 0;
    double seconds = 0;
    std::size_t bytes = 0;
  };

  Schedule(unsigned threads, std::size_t firstBatch);

  // Each stage tells the schedule what it has done, and `wake` hears what has thereby become due.

  /// How many records to claim; none if that is no longer due.
  std::optional<std::size_t> startClaim(const Wake& wake);
  /// `work` is none at the end of the source. After a `last` one, nothing more is claimed.
  void endClaim(std::optional<Work> work, bool last, const Wake& wake);

  /// The earliest work, cut to size. None if that is no longer due.
  std::optional<Ticket> take(const Wake& wake);
  static Work& workOf(Ticket ticket) { return ticket->work; }
  /// Replaces a chunk by its records, cut to size, and what follows them.
  void endLoad(Ticket ticket, Work records, std::vector<Work> followers, const Wake& wake);
  /// Returns once every earlier piece has ended its turn, or is finished; false if the run has stopped.
  bool awaitTurn(Ticket ticket);
  void endTurn(Ticket ticket);
  void finish(Ticket ticket, Output output, std::vector<Work> followers, Cost cost, const Wake& wake);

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
    bool isRunning = false;
    bool hasHadTurn = false;
    /// What its chunk counts for.
    std::size_t bytes = 0;
    /// Finished outputs that come between it and the next open piece.
    std::list<Output> behind;
    std::condition_variable turn;
  };

  class Update;

  Due collectDue();
  bool mayClaim() const;
  std::size_t countStartable() const;
  /// The first piece that waits, and about how many records nobody has started on.
  std::pair<Ticket, std::optional<std::uint64_t>> survey();
  void cutToSize(Ticket ticket, std::optional<std::uint64_t> left);
  Ticket insertAfter(Ticket ticket, Work work);
  Ticket insertBefore(Ticket next, Work work);
  Ticket nextInTurn();
  void passTurn();

  const unsigned threads_;
  /// For finished outputs and claimed chunks together.
  const std::size_t budget_;

  std::mutex mutex_;
  Pacer pacer_;
  std::list<Piece> open_;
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
