#include "pipeline/batch/facts.hpp"

#include <fmt/format.h>

#include "engine/rules/registry.hpp"
#include "engine/solver/classic_solver.hpp"
#include "engine/symmetry/canonical.hpp"

namespace sudoku {
namespace {

/// Also a failed record, whose other fields may still be written.
bool hasWantedPuzzle(const Batch& batch, std::size_t index) {
  return batch.hasPuzzle(index) && !batch.outcomes[index].dropped;
}

}  // namespace

void search(Batch& batch) {
  Facts& facts = batch.facts;
  if (!facts.searches.empty()) return;
  const Brief& brief = batch.brief();
  facts.searches.resize(batch.size());
  if (brief.keepsSolutions && facts.solutions.size() < batch.size()) facts.solutions.resize(batch.size());

  if (batch.hasRules()) {
    batch.forEachSlowly([&](std::size_t index) {
      if (!hasWantedPuzzle(batch, index) || batch.rulesOf(index) == nullptr) return;
      facts.searches[index] = batch.compiledRulesOf(index)->solver().search(
          Candidates::of(batch.puzzles()[index]), brief.limits,
          brief.keepsSolutions ? &facts.solutions[index] : nullptr);
    });
  }
  const bool hasRules = batch.hasRules();
  std::vector<std::uint32_t> classic(batch.size());
  std::size_t classicCount = 0;
  for (std::uint32_t index = 0; index < classic.size(); ++index) {
    if (hasWantedPuzzle(batch, index) && (!hasRules || batch.rulesOf(index) == nullptr))
      classic[classicCount++] = index;
  }
  solveClassic({batch.puzzles(), facts.searches, brief.keepsSolutions ? facts.solutions : std::span<Grid>()},
               std::span(classic).first(classicCount), brief.limits);
  takeSearches(batch);
}

void takeSearches(Batch& batch) {
  const Brief& brief = batch.brief();
  for (std::size_t index = 0, size = batch.size(); index < size; ++index) {
    const SearchResult& result = batch.facts.searches[index];
    batch.outcomes[index].hasSolution = brief.keepsSolutions && result.count > 0 && !result.gaveUp;
    if (!result.gaveUp || !batch.isLive(index)) continue;
    batch.fail(index, Status::GaveUp,
               fmt::format("gave up after {} guesses without a new solution; raise --max-guesses",
                           brief.limits.guesses));
  }
}

void requireSolution(Batch& batch, bool unique) {
  search(batch);
  for (std::size_t index = 0, size = batch.size(); index < size; ++index) {
    const std::uint64_t count = batch.facts.searches[index].count;
    if (count == 1 || !batch.isLive(index)) continue;
    if (count == 0) {
      const Conflicts conflicts = batch.compiledRulesOf(index)->engine().runAll(batch.puzzles()[index]);
      if (conflicts.empty()) batch.fail(index, Status::Unsolvable, "unsolvable: it has no solution");
      if (!conflicts.empty())
        batch.fail(index, Status::Conflict, "conflict: " + describeConflicts(conflicts));
    } else if (unique) {
      batch.outcomes[index].hasSolution = false;
      batch.fail(index, Status::Multiple, "multiple: it has more than one solution");
    }
  }
}

void assess(Batch& batch, int ceiling) {
  assessWith(batch, [&](const HouseMap& map, std::size_t index) {
    return assess(map, batch.puzzles()[index], ceiling);
  });
}

void assessWith(Batch& batch, const std::function<Assessment(const HouseMap&, std::size_t)>& assessOne) {
  if (!batch.facts.assessments.empty()) return;
  for (std::size_t index = 0; index < batch.size(); ++index) {
    if (batch.rulesOf(index) == nullptr || !batch.isLive(index)) continue;
    try {
      requireOnlyHouses(batch.compiledRulesOf(index)->solver().constraints());
    } catch (const std::invalid_argument& error) {
      batch.refuse(index, error.what());
    }
  }

  requireSolution(batch, true);
  batch.facts.assessments.resize(batch.size());
  batch.forEachSlowly([&](std::size_t index) {
    if (batch.isLive(index))
      batch.facts.assessments[index] = assessOne(batch.compiledRulesOf(index)->houseMap(), index);
  });
}

void canonicalise(Batch& batch) {
  if (!batch.facts.canonicals.empty()) return;
  refuseExtraRules(batch, "the canonical form, by which equivalent puzzles are found,");
  batch.facts.canonicals.resize(batch.size());
  Canonicaliser canonicalFormOf;
  for (std::size_t index = 0; index < batch.size(); ++index) {
    if (hasWantedPuzzle(batch, index))
      batch.facts.canonicals[index] = canonicalFormOf(batch.puzzles()[index]);
  }
}

void refuseExtraRules(Batch& batch, std::string_view what) {
  for (std::size_t index = 0; batch.hasRules() && index < batch.size(); ++index) {
    const RuleSet* rules = batch.rulesOf(index);
    if (rules == nullptr || !hasWantedPuzzle(batch, index)) continue;
    batch.refuse(index, fmt::format("{} is only for classic puzzles, and this one has the rule {}", what,
                                    describeExtraRules(*rules)));
  }
}

}  // namespace sudoku
