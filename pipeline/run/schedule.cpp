#include "pipeline/run/schedule.hpp"

#include <algorithm>
#include <utility>

#include "pipeline/support/error.hpp"

namespace sudoku {
namespace {

constexpr std::size_t kKiB = 1024;

}  // namespace

Schedule::Schedule(unsigned threads, std::size_t firstBatch)
    : threads_(threads), budget_((6 * kKiB + 1024 * threads) * kKiB), pacers_(4, {threads, firstBatch}) {}

/// Makes a change under the lock, and then wakes whatever has become due.
template <class Change>
void Schedule::update(const Wake& wake, Change change) {
  Lock lock(mutex_);
  const Stopwatch watch;
  change();
  const Due due = collectDue();
  lockedSeconds_ += watch.seconds();
  lock.unlock();
  wake(due);
}

bool Schedule::startClaim(const Wake& wake) {
  bool isDue = false;
  update(wake, [&] { isDue = isClaiming_ = mayClaim(); });
  return isDue;
}

void Schedule::endClaim(std::optional<Work> work, std::optional<std::uint64_t> recordsLeft,
                        const Wake& wake) {
  update(wake, [&] {
    isClaiming_ = false;
    isExhausted_ = !work || work->error;
    unclaimedRecords_ = isExhausted_ ? 0 : recordsLeft;
    if (work) insertBefore(open_.end(), std::move(*work), Turn::Load);
  });
}

std::variant<std::monostate, Schedule::Ticket, Schedule::Task> Schedule::take(const Wake& wake) {
  std::variant<std::monostate, Ticket, Task> taken;
  update(wake, [&] {
    --woken_;
    if (isStopped_ || (tasks_.empty() && countStartable() == 0)) return;
    ++running_;
    if (!tasks_.empty()) {
      taken = std::move(tasks_.front());
      tasks_.pop_front();
      return;
    }
    const auto [ticket, left] = findFirstWaiting();
    ticket->isRunning = true;
    --waiting_;
    cutToSize(ticket, left);
    taken = ticket;
  });
  return taken;
}

void Schedule::endLoad(Ticket ticket, Work records, Cost cost, const Wake& wake) {
  update(wake, [&] {
    pacerOf(ticket->work).learn(cost.items, cost.seconds, cost.bytes);
    heldBytes_ -= ticket->work.items.bytes;
    // The chunk is freed with `records`, outside the lock.
    std::swap(ticket->work, records);
    ticket->next = std::max(ticket->next, Turn::Job);
    const std::optional<std::uint64_t> left = findFirstWaiting().second;
    cutToSize(ticket, left ? std::optional(*left + ticket->work.items.count) : std::nullopt);
    passTurns();
  });
}

void Schedule::follow(Ticket ticket, Work follower, const Wake& wake) {
  update(wake, [&] { insertAfter(ticket, std::move(follower)); });
}

void Schedule::finish(Ticket ticket, Output output, Cost cost, const Wake& wake) {
  // Whatever takes the allocator's time happens outside the lock.
  std::list<Output> outputs;
  outputs.push_back(std::move(output));
  std::list<Piece> finished;
  update(wake, [&] {
    pacerOf(ticket->work).learn(cost.items, cost.seconds, cost.bytes);
    --running_;
    heldBytes_ += outputs.front().footprint();
    outputs.splice(outputs.end(), ticket->behind);
    if (ticket == open_.begin()) {
      for (const Output& each : outputs) readyBytes_ += each.footprint();
    }
    std::list<Output>& before = ticket == open_.begin() ? ready_ : std::prev(ticket)->behind;
    before.splice(before.end(), outputs);
    finished.splice(finished.end(), open_, ticket);
    passTurns();
  });
}

/// Whoever is next to load also runs the steps that wait behind it. Otherwise each would have to be woken in
/// turn, which takes far longer than such a step.
double Schedule::inOrder(Ticket ticket, Turn turn, const std::function<void()>& step) {
  Lock lock(mutex_);
  ticket->next = std::max(ticket->next, turn);
  passTurns();
  ticket->step = &step;
  ++awaitingTurn_;
  ticket->turnChanged.wait(lock, [&] {
    return ticket->step == nullptr ? ticket->next > turn : isStopped_ || findDue(turn) == &*ticket;
  });
  const Stopwatch watch;
  for (Piece* due = ticket->step != nullptr ? &*ticket : nullptr; due != nullptr && !isStopped_;
       due = turn != Turn::Job ? findDue(turn) : nullptr) {
    const std::function<void()>& itsStep = *std::exchange(due->step, nullptr);
    lock.unlock();
    due->stepError = errorOf(itsStep);
    lock.lock();
    due->next = static_cast<Turn>(static_cast<int>(turn) + 1);
    due->turnChanged.notify_one();
  }
  --awaitingTurn_;
  passTurns();
  if (std::exchange(ticket->step, nullptr) != nullptr) throw Error("the run was stopped");
  if (ticket->stepError) std::rethrow_exception(std::exchange(ticket->stepError, nullptr));
  return watch.seconds();
}

Schedule::Piece* Schedule::findDue(Turn turn) {
  const auto first = std::ranges::find_if(open_, [&](const Piece& piece) { return piece.next <= turn; });
  return first != open_.end() && first->next == turn && first->step != nullptr ? &*first : nullptr;
}

void Schedule::passTurns() {
  for (const Turn turn : {Turn::Load, Turn::Number, Turn::Job}) {
    if (Piece* due = awaitingTurn_ > 0 ? findDue(turn) : nullptr) due->turnChanged.notify_one();
  }
}

void Schedule::fork(Task task, const Wake& wake) {
  update(wake, [&] {
    Group& group = *tasks_.emplace_back(std::move(task)).group;
    ++group.unfinished;
    group.changed.notify_one();
  });
}

void Schedule::run(const Task& task, Lock& lock) {
  const std::exception_ptr error = errorOf(task.run);
  lock.lock();
  if (error) task.group->error = error;
  --task.group->unfinished;
  task.group->changed.notify_one();
}

void Schedule::help(const Task& task, const Wake& wake) {
  Lock lock(mutex_, std::defer_lock);
  run(task, lock);
  lock.unlock();
  update(wake, [&] { --running_; });
}

double Schedule::join(Group& group) {
  double waited = 0;
  for (Lock lock(mutex_); group.unfinished > 0;) {
    const auto found = std::ranges::find(tasks_, &group, &Task::group);
    group.isOwnerIdle = found == tasks_.end();
    if (group.isOwnerIdle) {
      const Stopwatch watch;
      group.changed.wait(lock);
      waited += watch.seconds();
    } else {
      const Task task = std::move(*found);
      tasks_.erase(found);
      lock.unlock();
      run(task, lock);
    }
  }
  return waited;
}

std::optional<Output> Schedule::nextToWrite(const Wake& wake) {
  std::optional<Output> output;
  update(wake, [&] {
    isWriting_ = !ready_.empty() && !isStopped_;
    if (!isWriting_) return;
    output = std::move(ready_.front());
    ready_.pop_front();
    heldBytes_ -= output->footprint();
    readyBytes_ -= output->footprint();
  });
  return output;
}

void Schedule::stop() {
  const std::scoped_lock lock(mutex_);
  isStopped_ = true;
  for (Piece& piece : open_) piece.turnChanged.notify_one();
}

Due Schedule::collectDue() {
  Due due;
  if (isStopped_) return due;
  const auto wanted =
      static_cast<unsigned>(std::min<std::size_t>(tasks_.size() + countStartable(), threads_ - running_));
  due.workers = wanted - std::min(wanted, woken_);
  woken_ += due.workers;
  due.write = !isWriting_ && !ready_.empty();
  isWriting_ |= due.write;
  due.claim = !isClaiming_ && mayClaim();
  isClaiming_ |= due.claim;
  due.isWorthThreads = unclaimedRecords_ != 0 || open_.size() + tasks_.size() > 1;
  idle_.store(threads_ - running_ - wanted, std::memory_order_relaxed);
  return due;
}

bool Schedule::mayClaim() const {
  if (isExhausted_ || isStopped_) return false;
  // On one thread, a read that blocks would hold back finished results.
  if (threads_ == 1) return open_.empty() && ready_.empty() && !isWriting_;
  // Many workers finish at nearly the same time, and without a reserve they would queue for the reader.
  const unsigned wanted = std::max(1U, threads_ - running_) + threads_ / 4;
  return heldBytes_ < budget_ - budget_ / 8 && waiting_ < wanted;
}

std::size_t Schedule::countStartable() const {
  // Where the writer is the limit, running far ahead of it would only cost memory and cache.
  if (waiting_ == 0 || readyBytes_ > (kKiB + 128 * threads_) * kKiB) return 0;
  if (heldBytes_ < budget_ - budget_ / 8) return waiting_;
  // The rest of the budget is for the work in front of the finished bytes, should that be split.
  const std::size_t inFront = heldBytes_ < budget_ ? waiting_ - (open_.back().isRunning ? 0 : 1) : 0;
  return std::max<std::size_t>(inFront, open_.front().isRunning ? 0 : 1);
}

std::pair<Schedule::Ticket, std::optional<std::uint64_t>> Schedule::findFirstWaiting() {
  std::uint64_t records = 0;
  // From the back, where the waiting pieces mostly are.
  auto piece = open_.end();
  for (std::size_t unseen = waiting_; unseen > 0;) {
    if ((--piece)->isRunning) continue;
    records += piece->work.items.count * piece->work.items.recordsEach;
    --unseen;
  }
  return {piece, unclaimedRecords_ ? std::optional(records + *unclaimedRecords_) : std::nullopt};
}

void Schedule::cutToSize(Ticket ticket, std::optional<std::uint64_t> left) {
  Chunk& items = ticket->work.items;
  const std::size_t size = std::clamp(pacerOf(ticket->work).next(left), items.fewestAtOnce, items.mostAtOnce);
  // A small rest would leave the lanes half empty.
  if (items.count <= size + size / 4) return;
  Work rest = ticket->work;
  rest.items = items.splitOff(size);
  insertAfter(ticket, std::move(rest));
}

Schedule::Ticket Schedule::insertAfter(Ticket ticket, Work work) {
  const Turn turn = work.isDerived ? Turn::Done : ticket->next;
  const auto added = insertBefore(std::next(ticket), std::move(work), turn);
  added->behind.swap(ticket->behind);
  return added;
}

Schedule::Ticket Schedule::insertBefore(Ticket next, Work work, Turn turn) {
  const auto added = open_.emplace(next);
  heldBytes_ += work.items.bytes;
  added->work = std::move(work);
  added->next = turn;
  ++waiting_;
  return added;
}

}  // namespace sudoku
