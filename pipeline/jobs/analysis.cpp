#include "pipeline/jobs/analysis.hpp"

#include <fmt/format.h>

#include "engine/rules/registry.hpp"
#include "engine/solver/classic_solver.hpp"
#include "engine/symmetry/canonical.hpp"
#include "pipeline/jobs/compiled_rules.hpp"

namespace sudoku {

Analysis::Analysis(std::span<const Field> fields, std::uint64_t countLimit, SearchLimits limits)
    : fields_(fields.begin(), fields.end()),
      countLimit_(countLimit),
      limits_(std::move(limits)),
      keepsSolutions_(writes(Field::Kind::Solution)),
      leastLimit_(std::max<std::uint64_t>(writes(Field::Kind::Count) ? countLimit : 1,
                                          needsRatings(fields) ? 2 : 1)) {}

void Analysis::search(Batch& batch, std::uint64_t limit) const {
  batch.countLimit = countLimit_;
  SearchLimits limits = limits_;
  limits.solutions = std::max(limit, leastLimit_);
  if (batch.searchedTo >= limits.solutions) return;
  batch.searchedTo = limits.solutions;
  batch.searches.resize(batch.size());
  if (keepsSolutions_ && batch.solutions.size() < batch.size()) batch.solutions.resize(batch.size());

  const std::size_t size = batch.size();
  std::vector<std::uint32_t> classic(size);
  std::size_t classicCount = 0;
  for (std::uint32_t index = 0; index < size; ++index) {
    if (!batch.records[index].hasPuzzle || batch.records[index].dropped) continue;
    if (const RuleSet* rules = batch.rulesOf(index)) {
      batch.searches[index] = compile(rules).solver().search(
          Candidates::of(batch.puzzles[index]), limits, keepsSolutions_ ? &batch.solutions[index] : nullptr);
    } else {
      classic[classicCount++] = index;
    }
  }
  solveClassic({batch.puzzles, batch.searches, keepsSolutions_ ? batch.solutions : std::span<Grid>()},
               std::span(classic).first(classicCount), limits);

  for (std::size_t index = 0; index < size; ++index) {
    Record& record = batch.records[index];
    const SearchResult& result = batch.searches[index];
    if (!record.hasPuzzle || record.dropped) continue;
    batch.guesses += result.guesses;
    record.hasSolution =
        keepsSolutions_ && result.count > 0 && !result.gaveUp && record.status != Status::Multiple;
    if (result.gaveUp && record.isLive()) {
      batch.fail(index, Status::GaveUp,
                 fmt::format("gave up after {} guesses without a new solution; raise --max-guesses",
                             limits.guesses));
    }
  }
}

void Analysis::requireSolution(Batch& batch, bool unique) const {
  search(batch, unique ? 2 : 1);
  for (std::size_t index = 0; index < batch.size(); ++index) {
    if (!batch.records[index].isLive()) continue;
    if (batch.searches[index].count == 0) {
      const Conflicts conflicts = compile(batch.rulesOf(index)).engine().runAll(batch.puzzles[index]);
      if (conflicts.empty()) batch.fail(index, Status::Unsolvable, "unsolvable: it has no solution");
      if (!conflicts.empty())
        batch.fail(index, Status::Conflict, "conflict: " + describeConflicts(conflicts));
    } else if (unique && batch.searches[index].count > 1) {
      batch.records[index].hasSolution = false;
      batch.fail(index, Status::Multiple, "multiple: it has more than one solution");
    }
  }
}

void Analysis::assess(Batch& batch, int ceiling) const {
  assessWith(batch, [&](const HouseMap& map, std::size_t index) {
    return sudoku::assess(map, batch.puzzles[index], ceiling);
  });
}

void Analysis::assessWith(Batch& batch,
                          const std::function<Assessment(const HouseMap&, std::size_t)>& assessOne) const {
  if (!batch.assessments.empty()) return;
  for (std::size_t index = 0; index < batch.size(); ++index) {
    if (batch.rulesOf(index) == nullptr || !batch.records[index].isLive()) continue;
    try {
      requireOnlyHouses(compile(batch.rulesOf(index)).solver().constraints());
    } catch (const std::invalid_argument& error) {
      throw RecordError(batch.records[index].place, error.what());
    }
  }

  requireSolution(batch, true);
  batch.assessments.resize(batch.size());
  for (std::size_t index = 0; index < batch.size() && !limits_.stop.stop_requested(); ++index) {
    if (batch.records[index].isLive())
      batch.assessments[index] = assessOne(compile(batch.rulesOf(index)).houseMap(), index);
  }
}

void Analysis::completeFields(Batch& batch) const {
  if (writes(Field::Kind::Canonical)) canonicalise(batch);
  if (needsRatings(fields_)) assess(batch);
  if (writes(Field::Kind::Count)) search(batch, countLimit_);
  if (writes(Field::Kind::Solution) && !batch.solutionsSettled) requireSolution(batch, false);
}

void canonicalise(Batch& batch) {
  if (!batch.canonicals.empty()) return;
  refuseExtraRules(batch, "the canonical form, by which equivalent puzzles are found,");
  batch.canonicals.resize(batch.size());
  Canonicaliser canonicalFormOf;
  for (std::size_t index = 0; index < batch.size(); ++index) {
    if (batch.records[index].hasPuzzle && !batch.records[index].dropped)
      batch.canonicals[index] = canonicalFormOf(batch.puzzles[index]);
  }
}

std::string describeConflicts(const Conflicts& conflicts) {
  std::string text;
  for (const Conflicts::BrokenRule& rule : conflicts.rules) {
    text.append(text.empty() ? "" : "; ").append(rule.name);
    for (const Cell cell : rule.cells) text.append(" ").append(cell.name());
  }
  return text;
}

void refuseExtraRules(const Batch& batch, std::string_view what) {
  for (std::size_t index = 0; index < batch.size(); ++index) {
    const RuleSet* rules = batch.rulesOf(index);
    if (rules == nullptr || !batch.records[index].hasPuzzle || batch.records[index].dropped) continue;
    throw RecordError(batch.records[index].place,
                      fmt::format("{} is only for classic puzzles, and this one has the rule {}", what,
                                  describeExtraRules(*rules)));
  }
}

}  // namespace sudoku
