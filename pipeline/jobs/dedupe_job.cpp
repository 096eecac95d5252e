#include "pipeline/jobs/dedupe_job.hpp"

#define XXH_INLINE_ALL
#include <xxhash.h>

#include <algorithm>

#include "pipeline/batch/facts.hpp"
#include "pipeline/batch/rules_json.hpp"

namespace sudoku {
namespace {

Fingerprint fingerprintOf(GridView grid, const RuleSet* rules) {
  Buffer text;
  if (rules != nullptr) {
    RuleSet sorted = *rules;
    std::ranges::sort(sorted.names);
    std::ranges::sort(sorted.marks);
    appendRules(text, sorted);
    append(text, textOf(grid.classic(), pencilMarksOf(rules)));
  }
  const XXH128_hash_t hash =
      rules != nullptr ? XXH3_128bits(text.data(), text.size()) : XXH3_128bits(grid.begin(), grid.size());
  return {hash.low64, hash.high64};
}

}  // namespace

Rest DedupeJob::run(Batch& batch, JobContext& context) {
  const Grid* forms = exact_ ? nullptr : batch.get<canonicalForms>().data();
  std::vector<Fingerprint> prints(batch.size());
  for (std::size_t index = 0; index < batch.size(); ++index)
    prints[index] = fingerprintOf(exact_ ? batch.puzzle(index) : forms[index], batch.rulesOf(index));

  context.inOrder([&] {
    constexpr std::size_t kAhead = 8;
    for (std::size_t index = 0; index < prints.size(); ++index) {
      if (index + kAhead < prints.size()) seen_.prefetch(prints[index + kAhead]);
      if (batch.isLive(index)) batch.outcomes[index].dropped = !seen_.insert(prints[index]);
    }
  });
  return {};
}

}  // namespace sudoku
