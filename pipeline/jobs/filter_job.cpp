#include "pipeline/jobs/filter_job.hpp"

#include <climits>

#include "engine/generator/minimality.hpp"
#include "pipeline/batch/facts.hpp"
#include "pipeline/support/text.hpp"

namespace sudoku {
namespace {

template <class Test>
void keepIf(Batch& batch, Test test) {
  for (std::size_t index = 0; index < batch.size(); ++index) {
    if (batch.isLive(index) && !test(index)) batch.outcomes[index].dropped = true;
  }
}

void keepMinimal(Batch& batch) {
  batch.facts.otherGuesses.resize(batch.size());
  const auto judge = [&](std::size_t index, const Minimality& found) {
    batch.facts.otherGuesses[index] = found.guesses;
    batch.outcomes[index].dropped = found.hasSpareGiven;
    if (found.gaveUp && !found.hasSpareGiven)
      batch.fail(index, Status::GaveUp, "gave up on whether it is minimal; raise --max-guesses");
  };
  const SearchLimits& limits = batch.brief().limits;
  batch.forEachSlowly([&](std::size_t index) {
    const RuleSet* rules = batch.rulesOf(index);
    if (!batch.isLive(index) || rules == nullptr) return;
    const std::shared_ptr<CompiledRules> compiled = batch.compileWithoutPencilMarks(*rules);
    const Searcher searcher{&compiled->solver(), limits};
    judge(index, rules->pencilMarks
                     ? testMinimality(Candidates::of(batch.puzzles()[index], &*rules->pencilMarks), searcher)
                     : testMinimality(std::array{batch.puzzle(index)},
                                      std::array{batch.facts.solutions[index]}, searcher)[0]);
  });

  std::vector<std::size_t> indexes;
  std::vector<GridView> puzzles;
  std::vector<GridView> solutions;
  for (std::size_t index = 0; index < batch.size(); ++index) {
    if (!batch.isLive(index) || batch.rulesOf(index) != nullptr) continue;
    indexes.push_back(index);
    puzzles.push_back(batch.puzzle(index));
    solutions.push_back(batch.facts.solutions[index]);
  }
  const std::vector<Minimality> found = testMinimality(puzzles, solutions, {nullptr, limits, batch.shape()});
  for (std::size_t i = 0; i < found.size(); ++i) judge(indexes[i], found[i]);
}

void keepOfDifficulty(Batch& batch, const DifficultyGoal& goal) {
  const Brief& brief = batch.brief();
  Inquiry inquiry = goal.inquiry(brief.maxRating);
  // Then one assessment serves both.
  const bool writesRating = brief.steps >= Inquiry::Extent::Rating;
  if (writesRating) inquiry = {.extent = inquiry.extent, .ceiling = std::min(goal.most, brief.maxRating)};
  std::vector<Assessment> assessments = assessEach(batch, inquiry);
  for (std::size_t index = 0; index < batch.size(); ++index) {
    if (!batch.isLive(index)) continue;
    const std::optional<bool> isMet = goal.isMetBy(assessments[index]);
    batch.outcomes[index].dropped = isMet == false;
    if (!isMet) {
      batch.fail(
          index, Status::GaveUp,
          fmt::format("it rates {}, which does not decide the filter{}", assessments[index].rating.toString(),
                      brief.maxRating < kHighestRating ? "; raise --max-rating" : ""));
    }
  }
  if (writesRating) batch.facts.assessments = std::move(assessments);
}

}  // namespace

void FilterJob::run(Batch& batch, Shift& /*shift*/) {
  refuseMoreCluesThanCells(batch, conditions_.clues);
  if (const std::optional<Range> clues = conditions_.clues) {
    keepIf(batch, [&](std::size_t index) { return clues->contains(batch.puzzle(index).clueCount()); });
  }
  if (conditions_.needsUniqueness()) {
    search(batch);
    keepIf(batch, [&](std::size_t index) { return batch.facts.searches[index].count == 1; });
  }
  if (const std::optional<Range> guesses = conditions_.guesses) {
    countProofGuesses(batch);
    keepIf(batch, [&](std::size_t index) {
      return guesses->contains(
          static_cast<int>(std::min<std::uint64_t>(batch.facts.proofGuesses[index], INT_MAX)));
    });
  }
  if (conditions_.minimal) keepMinimal(batch);
  if (const std::optional<Range> depth = conditions_.depth) {
    findDepths(batch, depth->most);
    keepIf(batch, [&](std::size_t index) { return depth->contains(batch.facts.depths[index]); });
  }
  if (const std::optional<DifficultyGoal> goal = conditions_.difficulty) keepOfDifficulty(batch, *goal);
}

}  // namespace sudoku
