#include "pipeline/jobs/dedupe_job.hpp"

#include "pipeline/batch/facts.hpp"
#include "pipeline/support/phrases.hpp"

namespace sudoku {
namespace {

// The job's counts.
constexpr std::size_t kRepeats = 0;
constexpr std::size_t kMatches = 1;

/// Whether each record is like a known one. The job fills it in.
std::vector<bool> matches(Batch& batch) { return std::vector<bool>(batch.size()); }

/// Drops the live records whose prints are in the set already.
void insertInOrder(FingerprintSet& set, std::span<const Fingerprint> prints, Batch& batch,
                   JobContext& context) {
  context.inOrder([&] {
    constexpr std::size_t kAhead = 8;
    for (std::size_t index = 0; index < prints.size(); ++index) {
      if (index + kAhead < prints.size()) set.prefetch(prints[index + kAhead]);
      if (batch.isLive(index)) batch.outcomes[index].dropped = !set.insert(prints[index]);
    }
  });
}

}  // namespace

std::vector<Fingerprint> DedupeJob::fingerprintsOf(Batch& batch) const {
  const GridList* forms = exact_ ? nullptr : &batch.get<canonicalForms>();
  std::vector<Fingerprint> prints(batch.size());
  for (std::size_t index = 0; index < batch.size(); ++index)
    prints[index] = fingerprintOf(exact_ ? batch.puzzle(index) : (*forms)[index], batch.rulesOf(index));
  return prints;
}

std::unique_ptr<Job> DedupeJob::makeLearner() {
  struct Learner final : Job {
    Learner(const DedupeJob& job, FingerprintSet& set) : Job({.selects = true}), owner(job), known(set) {}
    Rest run(Batch& batch, JobContext& context) override {
      insertInOrder(known, owner.fingerprintsOf(batch), batch, context);
      return {};
    }
    const DedupeJob& owner;
    FingerprintSet& known;
  };
  return std::make_unique<Learner>(*this, known_.emplace());
}

Rest DedupeJob::run(Batch& batch, JobContext& context) {
  const std::vector<Fingerprint> prints = fingerprintsOf(batch);
  for (std::size_t index = 0; known_ && index < prints.size(); ++index) {
    if (!batch.isLive(index)) continue;
    const bool isKnown = known_->contains(prints[index]);
    batch.get<matches>()[index] = isKnown;
    batch.outcomes[index].dropped = isKnown != keepsCommon_;
  }
  if (!keepsCommon_) insertInOrder(seen_, prints, batch, context);
  return {};
}

void DedupeJob::count(const Batch& batch, JobCounts& counts) const {
  const std::vector<bool>* known = batch.find<matches>();
  for (std::size_t index = 0; index < batch.size(); ++index) {
    if (known != nullptr && (*known)[index]) {
      ++counts[kMatches];
    } else if (batch.outcomes[index].dropped && !batch.hasFailed(index) && !keepsCommon_) {
      ++counts[kRepeats];
    }
  }
}

JobSummary DedupeJob::summary(const Tally& total) const {
  const std::uint64_t repeats = total.counts[kRepeats];
  const std::uint64_t matched = total.counts[kMatches];
  return {known_ ? counted(repeats, "repeat") + ", " + counted(matched, "match", "es") : "",
          {{"repeats", repeats}, {"matches", matched}}};
}

}  // namespace sudoku
