#include "pipeline/batch/facts.hpp"
#include "pipeline/jobs/jobs.hpp"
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

std::vector<Fingerprint> fingerprintsOf(Batch& batch, bool exact) {
  const GridList* forms = exact ? nullptr : &batch.get<canonicalForms>();
  std::vector<Fingerprint> prints(batch.size());
  for (std::size_t index = 0; index < batch.size(); ++index)
    prints[index] = fingerprintOf(exact ? batch.puzzle(index) : (*forms)[index], batch.rulesOf(index));
  return prints;
}

void countDropped(bool keepsCommon, const Batch& batch, JobCounts& counts) {
  const std::vector<bool>* known = batch.find<matches>();
  for (std::size_t index = 0; index < batch.size(); ++index) {
    if (known != nullptr && (*known)[index]) {
      ++counts[kMatches];
    } else if (batch.outcomes[index].dropped && !batch.hasFailed(index) && !keepsCommon) {
      ++counts[kRepeats];
    }
  }
}

JobSummary summariseDropped(bool hasKnown, const JobCounts& total) {
  const std::uint64_t repeats = total[kRepeats];
  const std::uint64_t matched = total[kMatches];
  return {hasKnown ? counted(repeats, "repeat") + ", " + counted(matched, "match", "es") : "",
          {{"repeats", repeats}, {"matches", matched}}};
}

}  // namespace

Job dedupeJob(bool exact, std::shared_ptr<FingerprintSet> seen, std::shared_ptr<const FingerprintSet> known,
              bool keepsCommon) {
  const bool hasKnown = known != nullptr;
  const auto dedupe = [=, seen = std::move(seen), known = std::move(known)](Batch& batch,
                                                                            JobContext& context) {
    const std::vector<Fingerprint> prints = fingerprintsOf(batch, exact);
    for (std::size_t index = 0; known && index < prints.size(); ++index) {
      if (!batch.isLive(index)) continue;
      const bool isKnown = known->contains(prints[index]);
      batch.get<matches>()[index] = isKnown;
      batch.outcomes[index].dropped = isKnown != keepsCommon;
    }
    if (!keepsCommon) insertInOrder(*seen, prints, batch, context);
    return Rest();
  };
  Job job{.traits = {.keepsColumns = true, .selects = true},
          .run = dedupe,
          .count = std::bind_front(countDropped, keepsCommon),
          .summary = std::bind_front(summariseDropped, hasKnown)};
  if (!keepsCommon) job.replay = dedupe;
  return job;
}

}  // namespace sudoku
