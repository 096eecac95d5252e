#include "pipeline/jobs/filter_job.hpp"

#include <climits>

#include "engine/core/random.hpp"
#include "engine/equivalence/canonical.hpp"
#include "engine/generator/minimality.hpp"
#include "pipeline/batch/facts.hpp"
#include "pipeline/jobs/fingerprint.hpp"
#include "pipeline/support/error.hpp"

namespace sudoku {
namespace {

template <class Test>
void keepIf(Batch& batch, Test test) {
  for (std::size_t index = 0; index < batch.size(); ++index) {
    if (batch.isLive(index) && !test(index)) batch.outcomes[index].dropped = true;
  }
}

void keepMinimal(Batch& batch) {
  RuleCompiler compile;
  const auto judge = [&](std::size_t index, const Minimality& found) {
    batch.searches[index].guesses += found.guesses;
    batch.outcomes[index].dropped = found.hasSpareGiven;
    if (found.gaveUp && !found.hasSpareGiven)
      batch.fail(index, Status::GaveUp,
                 formatMessage("gave up testing whether it is minimal; raise --max-guesses"));
  };
  const SearchLimits& limits = batch.settings().limits;
  batch.forEachSlowly([&](std::size_t index) {
    const RuleSet* rules = batch.rulesOf(index);
    if (!batch.isLive(index) || rules == nullptr) return;
    const std::shared_ptr<CompiledRules> compiled = compile.withoutPencilMarks(*rules);
    const Searcher searcher{&compiled->solver(), limits};
    judge(index, rules->pencilMarks
                     ? testMinimality(Candidates::of(batch.puzzles()[index], &*rules->pencilMarks), searcher)
                     : testMinimality(std::array{batch.puzzle(index)}, std::array{batch.solutions[index]},
                                      searcher)[0]);
  });

  std::vector<std::size_t> indexes;
  std::vector<GridView> puzzles;
  std::vector<GridView> solutions;
  for (std::size_t index = 0; index < batch.size(); ++index) {
    if (!batch.isLive(index) || batch.rulesOf(index) != nullptr) continue;
    indexes.push_back(index);
    puzzles.push_back(batch.puzzle(index));
    solutions.push_back(batch.solutions[index]);
  }
  const std::vector<Minimality> found = testMinimality(puzzles, solutions, {nullptr, limits, batch.shape()});
  for (std::size_t i = 0; i < found.size(); ++i) judge(indexes[i], found[i]);
}

void keepOfDifficulty(Batch& batch, const DifficultyGoal& goal) {
  const RunSettings& settings = batch.settings();
  Inquiry inquiry = goal.inquiry(settings.maxRating);
  // Then one assessment serves both.
  const bool writesRating = settings.needs.steps >= Inquiry::Extent::Rating;
  if (writesRating) inquiry = {.extent = inquiry.extent, .ceiling = std::min(goal.most, settings.maxRating)};
  std::vector<Assessment> found = assessEach(batch, inquiry);
  for (std::size_t index = 0; index < batch.size(); ++index) {
    if (!batch.isLive(index)) continue;
    const std::optional<bool> isMet = goal.isMetBy(found[index]);
    batch.outcomes[index].dropped = isMet == false;
    if (!isMet) {
      batch.fail(index, Status::GaveUp,
                 fmt::format("its rating is only known to be {}, so the filter cannot decide{}",
                             found[index].rating.toString(),
                             markOptions(settings.maxRating < kHighestRating ? "; raise --max-rating" : "")));
    }
  }
  if (writesRating) batch.set<assessments>(std::move(found));
}

void keepInSplit(Batch& batch, const Split& split) {
  Canonicaliser canonicalFormOf;
  keepIf(batch, [&](std::size_t index) {
    const RuleSet* rules = batch.rulesOf(index);
    const GridView puzzle = batch.puzzle(index);
    const Fingerprint print =
        rules != nullptr || !hasCanonicalForm(puzzle.shape()) ? fingerprintOf(puzzle, rules)
        : puzzle.shape().isClassic() ? fingerprintOf(canonicalFormOf(puzzle.classic()), nullptr)
                                     : fingerprintOf(findSmallCanonicalForm(puzzle), nullptr);
    const double place = static_cast<double>(Random(split.seed).fork(print.low).next() >> 16) * 0x1p-48 * 100;
    return split.from <= place && place < split.to;
  });
}

/// Applies the conditions on what is known without a search, such as the input's columns; or the others.
void applyWhere(std::span<const Condition> where, std::span<const Field> keys, Batch& batch, bool onColumns) {
  for (std::size_t i = 0; i < keys.size(); ++i) {
    if ((keys[i].kind->compute == nullptr && !keys[i].is(kStatusField)) == onColumns)
      where[i].apply(keys[i], batch);
  }
}

Rest filterBatch(const FilterConditions& conditions, Batch& batch, JobContext& context) {
  refuseMoreCluesThanCells(batch, conditions.clues);
  if (const std::optional<Range> clues = conditions.clues) {
    keepIf(batch, [&](std::size_t index) { return clues->contains(batch.puzzle(index).clueCount()); });
  }
  applyWhere(conditions.where, context.keys(), batch, true);
  if (conditions.split) keepInSplit(batch, *conditions.split);
  if (conditions.needsUniqueness()) {
    search(batch);
    keepIf(batch, [&](std::size_t index) { return batch.searches[index].count == 1; });
  }
  if (const std::optional<Range> guesses = conditions.guesses) {
    const std::vector<std::uint64_t>& found = batch.get<proofGuesses>();
    keepIf(batch, [&](std::size_t index) {
      return guesses->contains(static_cast<int>(std::min<std::uint64_t>(found[index], INT_MAX)));
    });
  }
  if (conditions.minimal) keepMinimal(batch);
  if (const std::optional<Range> depth = conditions.depth) {
    batch.set<depths>(findDepths(batch, depth->most));
    keepIf(batch, [&](std::size_t index) { return depth->contains(batch.get<depths>()[index]); });
  }
  if (const std::optional<DifficultyGoal> goal = conditions.difficulty) keepOfDifficulty(batch, *goal);
  applyWhere(conditions.where, context.keys(), batch, false);
  return {};
}

}  // namespace

Job filterJob(const FilterConditions& conditions) {
  Job job{{.needs = {.solution = conditions.depth || conditions.minimal,
                     .uniqueness = conditions.needsUniqueness()},
           .keepsColumns = true,
           .selects = true},
          std::bind_front(filterBatch, conditions)};
  for (const Condition& condition : conditions.where) job.traits.keyNames.push_back(condition.field);
  return job;
}

}  // namespace sudoku
