#include "pipeline/run/worker.hpp"

#include <cstring>
#include <utility>

#include "pipeline/batch/facts.hpp"

namespace sudoku {

void Worker::work(const Wake& wake) {
  const Stopwatch watch;
  wake_ = &wake;
  const auto taken = run_.schedule.take(wake);
  if (const auto* task = std::get_if<Schedule::Task>(&taken)) {
    run_.schedule.help(*task, wake);
  } else if (const auto* ticket = std::get_if<Schedule::Ticket>(&taken)) {
    ticket_ = *ticket;
    perform();
  }
  seconds_ += watch.seconds();
}

void Worker::perform() {
  Output output;
  if (current().items.load) load(output);
  Schedule::Cost cost;
  try {
    const double start = busyTime();
    if (current().records) cost.bytes = runBatch(output);
    cost.items = current().items.count;
    cost.seconds = busyTime() - start;
    output.error = current().error;
  } catch (...) {
    output = {};
    output.error = std::current_exception();
  }
  output.origin = current().origin;
  output.endsSource = current().endsSource;
  run_.schedule.finish(ticket_, std::move(output), cost, *wake_);
}

void Worker::load(Output& output) {
  const Work& work = current();
  const double start = busyTime();
  const std::shared_ptr<Records> records = run_.spareRecords.take();
  Rest rest;
  const std::exception_ptr error = errorOf([&] { rest = (*work.items.load)(work.items, *records, *this); });
  if (!work.isDerived) records->addRules(run_.rules);
  output.tally.guesses = records->guesses;

  Work loaded{{},
              records,
              work.isDerived ? work.origin : std::make_shared<const Origin>(records->origin),
              work.isDerived};
  loaded.items.count = records->size();
  loaded.items.share = work.items.share;
  Schedule::Cost cost{work.items.count, busyTime() - start, records->bytes()};
  std::vector<Work> followers;
  for (Chunk& chunk : rest) {
    loaded.items.share -= chunk.share;
    if (chunk.load == work.items.load) cost.items -= chunk.count;
    followers.push_back({std::move(chunk), nullptr, loaded.origin, work.isDerived});
  }
  if (error || records->endsSource)
    followers.push_back({.origin = loaded.origin, .error = error, .endsSource = records->endsSource});
  for (; !followers.empty(); followers.pop_back())
    run_.schedule.follow(ticket_, std::move(followers.back()), *wake_);
  if (!work.isDerived) {
    giveIndexes(*records);
    if (!run_.job.replay) output.passedOver = loaded.items.first = countDone(*records, 0, records->size());
    loaded.items.count -= loaded.items.first;
  }
  run_.schedule.endLoad(ticket_, std::move(loaded), cost, *wake_);
}

/// This waits for all earlier loads, so it is done only for a field, or until a stopped run has been caught
/// up with.
void Worker::giveIndexes(Records& records) {
  const std::uint64_t needed = run_.resumed.tally.records + (run_.resumed.continuation ? 1 : 0);
  if (records.firstIndex || !(settings().needs.index || run_.nextIndex < needed)) return;
  takeTurn(Turn::Number, [&] { records.firstIndex = run_.nextIndex.fetch_add(records.size()); });
}

std::size_t Worker::countDone(const Records& records, std::size_t first, std::size_t count) const {
  const std::uint64_t done = run_.resumed.tally.records;
  // A source that knows the indexes has left out what is done.
  return done > run_.resumed.place.allRecords && records.firstIndex
             ? std::min<std::uint64_t>(done - std::min(done, *records.firstIndex + first), count)
             : 0;
}

std::size_t Worker::runBatch(Output& output) {
  const Work& work = current();
  batch_.view(work.records, work.items.first, work.items.count);
  if (const std::size_t done =
          work.isDerived ? 0 : countDone(*work.records, work.items.first, work.items.count)) {
    batch_.handBack(done);
    batch_.mayHandBack = false;
    run_.job.replay(batch_, *this);
    leaveRest();
    output.passedOver = batch_.size();
    run_.observer.advance(0, work.items.share);
    return 0;
  }
  const bool isInterrupted =
      !work.isDerived && work.records->firstIndex && batch_.indexOf(0) == run_.resumed.tally.records;
  batch_.continuation = isInterrupted ? run_.resumed.continuation : nullptr;
  refuseRulesOnOtherShapes(batch_);
  Rest rest = work.isDerived || batch_.size() == 0 || !run_.job.run ? Rest() : run_.job.run(batch_, *this);
  if (rest.empty()) computeFields();
  // What a search has left half done is not fit to be looked at.
  if (settings().limits.stop.stop_requested()) return 0;

  std::size_t size = 0;
  if (rest.empty() && batch_.size() > 0) {
    if (run_.job.traits.selects) {
      for (Outcome& outcome : batch_.outcomes) outcome.dropped |= isFailure(outcome.status);
    }
    if (!buffer_) buffer_ = run_.spareBuffers.take();
    buffer_->clear();
    // Growing step by step would leave holes in the heap.
    if (buffer_->capacity() < lastSize_) buffer_->reserve(lastSize_ + lastSize_ / 16);
    size = run_.sink.encode(batch_, *buffer_);
    lastSize_ = buffer_->size();
    if (3 * buffer_->size() > buffer_->capacity()) {
      output.bytes = std::move(buffer_);
    } else {
      // A few bytes must not wait in a large buffer.
      output.bytes = std::make_shared<Buffer>();
      append(*output.bytes, view(*buffer_));
    }
  }
  leaveRest();
  for (std::size_t index = 0; index < std::min(batch_.size(), batch_.searches.size()); ++index) {
    output.tally.guesses += batch_.searches[index].guesses;
    output.tally.loose += batch_.searches[index].count > 1 ? 1 : 0;
  }

  if (rest.empty()) {
    summarise(output);
    if (run_.job.count) run_.job.count(batch_, output.tally.counts);
    const bool isLast = batch_.first() + batch_.size() == work.records->size();
    if (isLast) output.continuation = work.records->continuation;
    // The guesses that made some records are counted with the first, so these are kept together.
    output.isResumable = output.continuation || (batch_.size() > 0 && !batch_.outcomes.back().isExtra &&
                                                 (isLast || work.isDerived || work.records->guesses == 0));
    // A record on which a generator gave up is tried again.
    output.isResumable &= !work.records->endsSource;
    run_.observer.advance(output.tally.records, work.items.share);
  } else {
    rest.front().share = work.items.share;
  }
  for (; !rest.empty(); rest.pop_back())
    run_.schedule.follow(ticket_, {std::move(rest.back()), nullptr, work.origin, true}, *wake_);
  batch_.release();
  return size;
}

/// Gives the schedule what the batch has handed back, or the refusal that ends the run there.
void Worker::leaveRest() {
  Work& work = current();
  if (batch_.size() == work.items.count) return;
  Work rest = work;
  rest.items = work.items.splitOff(batch_.size());
  rest.items.mostAtOnce = std::max<std::size_t>(batch_.size() / 2, 1);
  if (batch_.refusal()) rest = {.origin = work.origin, .error = batch_.refusal()};
  run_.schedule.follow(ticket_, std::move(rest), *wake_);
}

void Worker::summarise(Output& output) {
  Tally& tally = output.tally;
  const std::span<const Outcome> outcomes = batch_.outcomes;
  // Mostly all records have the same outcome, and the first can stand for them.
  const bool areAlike = outcomes.size() > 1 && std::memcmp(outcomes.data(), &outcomes[1],
                                                           outcomes.size_bytes() - sizeof(Outcome)) == 0;
  const std::size_t weight = areAlike ? outcomes.size() : 1;
  bool hasFailures = false;
  for (const Outcome outcome : areAlike ? outcomes.first(1) : outcomes) {
    tally.written += outcome.dropped ? 0 : weight;
    tally.records += outcome.isExtra ? 0 : weight;
    tally.statuses[static_cast<std::size_t>(Status::Solved)] += outcome.status == Status::Solved ? weight : 0;
    hasFailures |= isFailure(outcome.status);
  }
  if (!hasFailures && batch_.remarks.empty()) return;

  std::ranges::stable_sort(batch_.remarks, {}, &Remark::index);
  auto remark = batch_.remarks.begin();
  for (std::size_t index = 0, record = 0; index <= batch_.size(); ++index) {
    const Place place = index < batch_.size() ? batch_.record(index).place : Place();
    for (; remark != batch_.remarks.end() && remark->index == index; ++remark)
      output.messages.push_back({remark->kind, place, record, std::move(remark->message)});
    if (index == batch_.size()) break;
    const Outcome outcome = batch_.outcomes[index];
    if (isFailure(outcome.status) && !std::exchange(output.endsInFailure, true)) {
      ++tally.statuses[static_cast<std::size_t>(outcome.status)];
      if (tally.failed++ <= kMostFailuresReported)
        output.messages.push_back(
            {Diagnostic::Kind::Failure, place, record, std::string(batch_.problemOf(index)), outcome.status});
    }
    output.endsInFailure &= outcome.isExtra;
    record += outcome.isExtra ? 0 : 1;
  }
}

void Worker::computeFields() {
  for (const Field& field : run_.sink.fields()) {
    if (field.kind->compute != nullptr) field.kind->compute(batch_);
  }
}

void Worker::inOrder(const std::function<void()>& step) {
  const bool isLoading = current().items.load != nullptr;
  if (!isLoading) {
    // What has been handed back must have its turn before any later batch.
    leaveRest();
    batch_.mayHandBack = false;
  }
  takeTurn(isLoading ? Turn::Load : Turn::Job, step);
}

void Worker::takeTurn(Turn turn, const std::function<void()>& step) {
  const Stopwatch watch;
  const double inside = run_.schedule.inOrder(ticket_, turn, step);
  inOrder_ += inside;
  waited_ += watch.seconds() - inside;
}

void Worker::forkJoin(const std::function<void(TaskGroup&)>& start) {
  struct Group final : TaskGroup, Schedule::Group {
    Group(Schedule& owner, const Wake& ownerWake) : schedule(owner), wake(ownerWake) {}
    void fork(std::function<void()> task) override { schedule.fork({this, std::move(task)}, wake); }
    unsigned idleWorkers() const override { return schedule.idleWorkers() + (isOwnerIdle ? 1 : 0); }
    Schedule& schedule;
    const Wake& wake;
  } group(run_.schedule, *wake_);
  const std::exception_ptr error = errorOf([&] { start(group); });
  waited_ += run_.schedule.join(group);
  if (error || group.error) std::rethrow_exception(error ? error : group.error);
}

}  // namespace sudoku
