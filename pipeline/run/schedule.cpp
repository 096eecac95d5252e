#include "pipeline/run/schedule.hpp"

#include <algorithm>
#include <utility>

namespace sudoku {
namespace {

constexpr std::size_t kKiB = 1024;

}  // namespace

/// Holds the lock, and afterwards wakes whatever has become due.
class Schedule::Update {
 public:
  Update(Schedule& schedule, const Wake& wake) : schedule_(schedule), wake_(wake), lock_(schedule.mutex_) {}
  Update(const Update&) = delete;
  Update& operator=(const Update&) = delete;

  ~Update() {
    Due due = schedule_.collectDue();
    due.isWorthThreads = schedule_.unclaimedRecords_ != 0 || schedule_.open_.size() > 1;
    schedule_.lockedSeconds_ += watch_.seconds();
    lock_.unlock();
    wake_(due);
  }

 private:
  Schedule& schedule_;
  const Wake& wake_;
  std::unique_lock<std::mutex> lock_;
  Stopwatch watch_;
};

Schedule::Schedule(unsigned threads, std::size_t firstBatch)
    : threads_(threads), budget_((12 * kKiB + 1024 * threads) * kKiB), pacer_(threads, firstBatch) {}

std::optional<std::size_t> Schedule::startClaim(const Wake& wake) {
  const Update update(*this, wake);
  isClaiming_ = mayClaim();
  return isClaiming_ ? std::optional(pacer_.next(survey().second)) : std::nullopt;
}

void Schedule::endClaim(std::optional<Work> work, bool last, const Wake& wake) {
  const Update update(*this, wake);
  isClaiming_ = false;
  isExhausted_ = last;
  unclaimedRecords_ = last ? 0 : work->chunk->recordsAfter;
  if (work) insertBefore(open_.end(), std::move(*work));
}

std::optional<Schedule::Ticket> Schedule::take(const Wake& wake) {
  const Update update(*this, wake);
  --woken_;
  if (countStartable() == 0) return std::nullopt;
  const auto [ticket, left] = survey();
  ticket->isRunning = true;
  --waiting_;
  ++running_;
  if (!ticket->work.chunk) cutToSize(ticket, left);
  return ticket;
}

void Schedule::endLoad(Ticket ticket, Work records, std::vector<Work> followers, const Wake& wake) {
  std::swap(ticket->work, records);
  const Update update(*this, wake);
  heldBytes_ -= std::exchange(ticket->bytes, 0);
  auto last = ticket;
  for (Work& follower : followers) last = insertAfter(last, std::move(follower));
  const std::optional<std::uint64_t> left = survey().second;
  cutToSize(ticket, left ? std::optional(*left + ticket->work.count) : std::nullopt);
}

bool Schedule::awaitTurn(Ticket ticket) {
  std::unique_lock lock(mutex_);
  ++awaitingTurn_;
  ticket->turn.wait(lock, [&] { return isStopped_ || nextInTurn() == ticket; });
  --awaitingTurn_;
  return !isStopped_;
}

void Schedule::endTurn(Ticket ticket) {
  const std::scoped_lock lock(mutex_);
  ticket->hasHadTurn = true;
  passTurn();
}

void Schedule::finish(Ticket ticket, Output output, std::vector<Work> followers, Cost cost,
                      const Wake& wake) {
  // Whatever takes the allocator's time happens outside the lock.
  ticket->work = {};
  std::list<Output> outputs;
  outputs.push_back(std::move(output));
  std::list<Piece> finished;

  const Update update(*this, wake);
  pacer_.learn(cost.records, cost.seconds, cost.bytes);
  --running_;
  heldBytes_ += outputs.front().footprint();
  auto last = ticket;
  for (Work& follower : followers) last = insertAfter(last, std::move(follower));
  outputs.splice(outputs.end(), ticket->behind);
  if (ticket == open_.begin()) {
    for (const Output& each : outputs) readyBytes_ += each.footprint();
  }
  std::list<Output>& before = ticket == open_.begin() ? ready_ : std::prev(ticket)->behind;
  before.splice(before.end(), outputs);
  finished.splice(finished.end(), open_, ticket);
  passTurn();
}

std::optional<Output> Schedule::nextToWrite(const Wake& wake) {
  const Update update(*this, wake);
  isWriting_ = !ready_.empty() && !isStopped_;
  if (!isWriting_) return std::nullopt;
  Output output = std::move(ready_.front());
  ready_.pop_front();
  heldBytes_ -= output.footprint();
  readyBytes_ -= output.footprint();
  return output;
}

void Schedule::stop() {
  const std::scoped_lock lock(mutex_);
  isStopped_ = true;
  for (Piece& piece : open_) piece.turn.notify_one();
}

Due Schedule::collectDue() {
  Due due;
  if (isStopped_) return due;
  const auto wanted = static_cast<unsigned>(std::min<std::size_t>(countStartable(), threads_ - running_));
  due.workers = wanted - std::min(wanted, woken_);
  woken_ += due.workers;
  due.write = !isWriting_ && !ready_.empty();
  isWriting_ |= due.write;
  due.claim = !isClaiming_ && mayClaim();
  isClaiming_ |= due.claim;
  idle_.store(threads_ - running_ - wanted, std::memory_order_relaxed);
  return due;
}

bool Schedule::mayClaim() const {
  if (isExhausted_ || isStopped_) return false;
  // On one thread, a read that blocks would hold back finished results.
  if (threads_ == 1) return open_.empty() && ready_.empty() && !isWriting_;
  // Many workers finish at nearly the same time, and without a reserve they would queue for the reader.
  const unsigned wanted = std::max(1U, threads_ - running_) + threads_ / 4;
  // The rest of the budget is for the work in front of the finished bytes, should that be split.
  return heldBytes_ < budget_ - budget_ / 8 && waiting_ < wanted;
}

std::size_t Schedule::countStartable() const {
  // Where the writer is the limit, running far ahead of it would only cost memory and cache.
  if (isStopped_ || waiting_ == 0 || readyBytes_ > (kKiB + 128 * threads_) * kKiB) return 0;
  if (heldBytes_ < budget_) return waiting_;
  return open_.front().isRunning ? 0 : 1;
}

std::pair<Schedule::Ticket, std::optional<std::uint64_t>> Schedule::survey() {
  std::uint64_t records = 0;
  // From the back, where the waiting pieces mostly are.
  auto piece = open_.end();
  for (std::size_t unseen = waiting_; unseen > 0;) {
    if ((--piece)->isRunning) continue;
    records += piece->work.chunk ? piece->work.chunk->recordCount : piece->work.count;
    --unseen;
  }
  return {piece, unclaimedRecords_ ? std::optional(records + *unclaimedRecords_) : std::nullopt};
}

void Schedule::cutToSize(Ticket ticket, std::optional<std::uint64_t> left) {
  Work& work = ticket->work;
  const std::size_t size = std::min(pacer_.next(left), work.mostAtOnce);
  // A small rest would leave the lanes half empty.
  if (work.count <= size + size / 4) return;
  insertAfter(ticket, work.after(size));
  work.count = size;
}

Schedule::Ticket Schedule::insertAfter(Ticket ticket, Work work) {
  const auto added = insertBefore(std::next(ticket), std::move(work));
  added->behind.swap(ticket->behind);
  return added;
}

Schedule::Ticket Schedule::insertBefore(Ticket next, Work work) {
  const auto added = open_.emplace(next);
  added->bytes = work.chunk ? work.chunk->bytes : 0;
  added->work = std::move(work);
  heldBytes_ += added->bytes;
  ++waiting_;
  return added;
}

Schedule::Ticket Schedule::nextInTurn() { return std::ranges::find(open_, false, &Piece::hasHadTurn); }

void Schedule::passTurn() {
  if (awaitingTurn_ == 0) return;
  if (const auto next = nextInTurn(); next != open_.end()) next->turn.notify_one();
}

}  // namespace sudoku
