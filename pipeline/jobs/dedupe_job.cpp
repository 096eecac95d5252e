#include "pipeline/jobs/dedupe_job.hpp"

#define XXH_INLINE_ALL
#include <xxhash.h>

#include <algorithm>

#include "pipeline/formats/rules_json.hpp"

namespace sudoku {
namespace {

Fingerprint fingerprintOf(const Grid& grid, const RuleSet* rules) {
  Buffer text;
  if (rules != nullptr) {
    RuleSet sorted = *rules;
    std::ranges::sort(sorted.names);
    appendRules(text, sorted);
    append(text, grid.toString());
  }
  const XXH128_hash_t hash = rules != nullptr ? XXH3_128bits(text.data(), text.size())
                                              : XXH3_128bits(grid.digits.data(), kCellCount);
  return {hash.low64, hash.high64};
}

}  // namespace

void DedupeJob::run(Batch& batch, const Analysis& /*analysis*/) const {
  if (!exact_) canonicalise(batch);
  batch.fingerprints.resize(batch.size());
  for (std::size_t index = 0; index < batch.size(); ++index) {
    batch.fingerprints[index] =
        fingerprintOf(exact_ ? batch.puzzles[index] : batch.canonicals[index], batch.rulesOf(index));
  }
}

void DedupeJob::runInOrder(Batch& batch) {
  constexpr std::size_t kAhead = 8;
  for (std::size_t index = 0; index < batch.size(); ++index) {
    if (index + kAhead < batch.size()) seen_.prefetch(batch.fingerprints[index + kAhead]);
    Record& record = batch.records[index];
    if (record.isLive()) record.dropped = !seen_.insert(batch.fingerprints[index]);
  }
}

}  // namespace sudoku
