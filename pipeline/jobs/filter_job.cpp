#include "pipeline/jobs/filter_job.hpp"

#include <climits>

#include "engine/generator/minimality.hpp"
#include "pipeline/batch/facts.hpp"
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
                 formatMessage("gave up on whether it is minimal; raise --max-guesses"));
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
      batch.fail(
          index, Status::GaveUp,
          fmt::format("it rates {}, which does not decide the filter{}", found[index].rating.toString(),
                      markOptions(settings.maxRating < kHighestRating ? "; raise --max-rating" : "")));
    }
  }
  if (writesRating) batch.set<assessments>(std::move(found));
}

}  // namespace

Rest FilterJob::run(Batch& batch, JobContext& /*context*/) {
  refuseMoreCluesThanCells(batch, conditions_.clues);
  if (const std::optional<Range> clues = conditions_.clues) {
    keepIf(batch, [&](std::size_t index) { return clues->contains(batch.puzzle(index).clueCount()); });
  }
  if (conditions_.needsUniqueness()) {
    search(batch);
    keepIf(batch, [&](std::size_t index) { return batch.searches[index].count == 1; });
  }
  if (const std::optional<Range> guesses = conditions_.guesses) {
    const std::vector<std::uint64_t>& found = batch.get<proofGuesses>();
    keepIf(batch, [&](std::size_t index) {
      return guesses->contains(static_cast<int>(std::min<std::uint64_t>(found[index], INT_MAX)));
    });
  }
  if (conditions_.minimal) keepMinimal(batch);
  if (const std::optional<Range> depth = conditions_.depth) {
    batch.set<depths>(findDepths(batch, depth->most));
    keepIf(batch, [&](std::size_t index) { return depth->contains(batch.get<depths>()[index]); });
  }
  if (const std::optional<DifficultyGoal> goal = conditions_.difficulty) keepOfDifficulty(batch, *goal);
  return {};
}

}  // namespace sudoku
