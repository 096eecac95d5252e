#include "pipeline/jobs/filter_job.hpp"

namespace sudoku {
namespace {

template <class Test>
void keepIf(Batch& batch, Test test) {
  for (std::size_t index = 0; index < batch.size(); ++index) {
    if (batch.records[index].isLive() && !test(index)) batch.records[index].dropped = true;
  }
}

/// Counts the solutions of each puzzle without each of its givens, a few puzzles' worth at a time.
void keepMinimal(Batch& batch, const Analysis& analysis) {
  constexpr std::size_t kEnoughForTheLanes = 2048;
  const Analysis counting({}, 2, analysis.limits());
  Batch thinner;
  std::vector<std::size_t> owners;
  for (std::size_t next = 0; next < batch.size();) {
    thinner.clear();
    owners.clear();
    for (; next < batch.size() && thinner.size() < kEnoughForTheLanes; ++next) {
      for (const Cell cell : kCells) {
        if (!batch.records[next].isLive() || batch.puzzles[next][cell] == kBlank) continue;
        (thinner.add({}) = batch.puzzles[next])[cell] = kBlank;
        owners.push_back(next);
        if (batch.rulesOf(next) != nullptr)
          thinner.editDetails(thinner.size() - 1).rules = batch.detailsOf(next)->rules;
      }
    }
    counting.search(thinner, 2);
    batch.guesses += thinner.guesses;
    for (std::size_t i = 0; i < thinner.size(); ++i) {
      const std::size_t index = owners[i];
      if (!batch.records[index].isLive()) continue;
      if (thinner.searches[i].gaveUp)
        batch.fail(index, Status::GaveUp, "gave up on whether it is minimal; raise --max-guesses");
      batch.records[index].dropped = thinner.searches[i].count < 2;
    }
  }
}

}  // namespace

void FilterJob::run(Batch& batch, const Analysis& analysis) const {
  if (const std::optional<Range> clues = conditions_.clues) {
    keepIf(batch, [&](std::size_t index) { return clues->contains(batch.puzzles[index].clueCount()); });
  }
  if (conditions_.unique || conditions_.minimal || conditions_.difficulty) {
    analysis.search(batch, 2);
    keepIf(batch, [&](std::size_t index) { return batch.searches[index].count == 1; });
  }
  if (conditions_.minimal) keepMinimal(batch, analysis);
  if (const std::optional<DifficultyGoal> goal = conditions_.difficulty) {
    analysis.assess(batch, goal->most);
    keepIf(batch, [&](std::size_t index) { return goal->isMetBy(batch.assessments[index]); });
  }
}

}  // namespace sudoku
