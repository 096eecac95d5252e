#include "pipeline/jobs/fingerprint.hpp"

#define XXH_INLINE_ALL
#include <xxhash.h>

#include <algorithm>

#include "pipeline/batch/rules_json.hpp"

namespace sudoku {

Fingerprint fingerprintOf(GridView grid, const RuleSet* rules) {
  Buffer text;
  if (rules != nullptr) {
    RuleSet sorted = *rules;
    std::ranges::sort(sorted.names);
    std::ranges::sort(sorted.marks);
    std::ranges::sort(sorted.cages, {},
                      [](const Cage& cage) { return std::pair(listOf(cage.cells), cage.sum); });
    appendRules(text, sorted);
    append(text, textOf(grid.classic(), pencilMarksOf(rules)));
  }
  const XXH128_hash_t hash =
      rules != nullptr ? XXH3_128bits(text.data(), text.size()) : XXH3_128bits(grid.begin(), grid.size());
  return {hash.low64, hash.high64};
}

}  // namespace sudoku
