#include "pipeline/run/worker.hpp"

#include <bit>
#include <utility>

#include "pipeline/batch/facts.hpp"

namespace sudoku {

Work failingWork(const std::exception_ptr& error, std::shared_ptr<const Origin> origin) {
  const auto fail = [error](Batch& /*batch*/, std::size_t /*first*/, std::size_t /*count*/) {
    std::rethrow_exception(error);
  };
  return {.series = std::make_shared<const Series>(Series{1, fail}), .count = 1, .origin = std::move(origin)};
}

void Worker::perform(Schedule::Ticket ticket, const Wake& wake) {
  const Stopwatch watch;
  const double waitedBefore = turns_.waiting;
  ticket_ = ticket;
  const Work& work = Schedule::workOf(ticket);
  Output output;
  std::vector<Work> followers;
  Schedule::Cost cost;
  try {
    if (work.chunk) load(output, wake);
    cost.bytes = runBatch(work, output);
    cost.records = batch_.size();
    if (batch_.sequels().empty()) shop_.observer.advance(output.tally.records, shareDoneOf(work));
    followers = findFollowers(work);
  } catch (...) {
    output = {};
    output.error = std::current_exception();
  }
  output.origin = work.origin;
  output.endsSource = work.endsSource;
  seconds_ += watch.seconds();
  cost.seconds = watch.seconds() - (turns_.waiting - waitedBefore);
  shop_.schedule.finish(ticket, std::move(output), std::move(followers), cost, wake);
}

void Worker::load(Output& output, const Wake& wake) {
  Chunk& chunk = *Schedule::workOf(ticket_).chunk;
  const std::shared_ptr<Records> records = shop_.spareRecords.take();
  std::unique_ptr<Chunk> rest;
  std::exception_ptr error;
  try {
    rest = chunk.load(*records, shop_.brief.limits, turns_);
  } catch (...) {
    error = std::current_exception();
  }
  records->addRules(shop_.rules);
  output.warnings = std::move(records->warnings);
  output.tally.guesses = records->guesses;

  const auto origin = std::make_shared<const Origin>(records->origin);
  const double share = chunk.share - (rest ? rest->share : 0);
  std::vector<Work> followers;
  if (rest) followers.push_back({.chunk = std::move(rest)});
  if (error) followers.push_back(failingWork(error, origin));
  if (records->endsSource) followers.push_back({.origin = origin, .endsSource = true});
  if (records->size() == 0) shop_.observer.advance(0, share);
  shop_.schedule.endLoad(
      ticket_,
      {.records = records,
       .count = records->size(),
       .origin = origin,
       .shareEach = share / static_cast<double>(std::max<std::size_t>(records->size(), 1))},
      std::move(followers), wake);
}

std::size_t Worker::runBatch(const Work& work, Output& output) {
  batch_.start(work.count);
  if (work.series) {
    work.series->work(batch_, work.first, work.count);
  } else if (work.count > 0) {
    batch_.view(*work.records, work.first, work.count);
    refuseRulesOnOtherShapes(batch_);
    if (batch_.size() > 0) shop_.job.run(batch_, *this);
  }
  computeFields();
  // What a search has left half done is not fit to be looked at.
  if (shop_.brief.limits.stop.stop_requested()) return 0;

  if (shop_.job.traits().selects) {
    for (Outcome& outcome : batch_.outcomes) outcome.dropped |= isFailure(outcome.status);
  }
  if (!buffer_) buffer_ = shop_.spareBuffers.take();
  buffer_->clear();
  const std::size_t size = batch_.size() > 0 ? shop_.sink.encode(batch_, *buffer_) : 0;
  if (3 * buffer_->size() > buffer_->capacity()) {
    output.bytes = std::move(buffer_);
  } else {
    // A few bytes must not wait in a large buffer.
    output.bytes = std::make_shared<Buffer>();
    append(*output.bytes, view(*buffer_));
  }
  summarise(output);
  return size;
}

void Worker::summarise(Output& output) {
  Tally tally = output.tally;
  tally.guesses += batch_.guesses;
  const Facts& facts = batch_.facts;
  const std::span<const Outcome> outcomes = batch_.outcomes;
  // Neighbours mostly have the same outcome, so they are counted by the stretch.
  for (std::size_t first = 0, end = 0; first < outcomes.size(); first = end) {
    const Outcome outcome = outcomes[first];
    while (end < outcomes.size() &&
           std::bit_cast<std::uint32_t>(outcomes[end]) == std::bit_cast<std::uint32_t>(outcome))
      ++end;
    tally.written += outcome.dropped ? 0 : end - first;
    const auto remarkOn = [&](std::size_t index, std::string_view message) {
      return Output::Remark{batch_.record(index).place, tally.records + (outcome.isExtra ? 0 : index - first),
                            std::string(message)};
    };
    for (const Remark& note : batch_.notes) {
      if (note.index >= first && note.index < end) output.notes.push_back(remarkOn(note.index, note.message));
    }
    for (std::size_t index = first; index < end && isFailure(outcome.status); ++index) {
      if (output.openFailure && (outcome.isExtra || index == first)) continue;
      if (tally.failed++ <= kMostFailuresReported)
        output.failures.push_back(remarkOn(index, batch_.problemOf(index)));
      if (outcome.isExtra) output.openFailure = outcome.status;
    }
    if (outcome.isExtra) continue;
    const Status status = std::exchange(output.openFailure, std::nullopt).value_or(outcome.status);
    if (tally.records == 0) output.firstStatus = status;
    tally.records += end - first;
    ++tally.statuses[static_cast<std::size_t>(status)];
    tally.statuses[static_cast<std::size_t>(outcome.status)] += end - first - 1;
    for (std::size_t i = first; i < end && !facts.searches.empty(); ++i)
      tally.guesses += facts.searches[i].guesses;
    for (std::size_t i = first; i < end && !facts.otherGuesses.empty(); ++i)
      tally.guesses += facts.otherGuesses[i];
  }
  output.tally = tally;
  for (std::string& warning : batch_.warnings) addWarning(output.warnings, std::move(warning));
}

std::vector<Work> Worker::findFollowers(const Work& work) {
  const std::size_t done = batch_.itemsDone();
  const double share = shareDoneOf(work);
  std::vector<Series>& sequels = batch_.sequels();
  std::vector<Work> followers;
  for (Series& sequel : sequels) {
    const std::size_t size = sequel.size;
    followers.push_back(
        {.series = std::make_shared<const Series>(std::move(sequel)),
         .count = size,
         .origin = work.origin,
         .shareEach = share / static_cast<double>(std::max<std::size_t>(size * sequels.size(), 1))});
  }
  if (batch_.refusal()) {
    followers.push_back(failingWork(batch_.refusal(), work.origin));
  } else if (done < work.count) {
    followers.push_back(work.after(done));
    followers.back().mostAtOnce = std::max<std::size_t>(done / 2, 1);
  }
  return followers;
}

void Worker::computeFields() {
  for (const Field& field : shop_.sink.fields()) {
    if (field.kind->compute != nullptr && batch_.size() > 0) field.kind->compute(batch_);
  }
}

void Worker::inOrder(const std::function<void()>& step) {
  batch_.keepAllRecords();
  Stopwatch watch;
  if (!shop_.schedule.awaitTurn(ticket_)) return;
  turns_.waiting += watch.lap();
  step();
  // Records that were handed back come before those of any later batch.
  if (batch_.itemsDone() == Schedule::workOf(ticket_).count) shop_.schedule.endTurn(ticket_);
  turns_.inside += watch.lap();
}

std::function<unsigned()> Worker::idleWorkers() const {
  return [&schedule = shop_.schedule] { return schedule.idleWorkers(); };
}

}  // namespace sudoku
