#include "pipeline/jobs/filter_job.hpp"

#include "engine/solver/minimality.hpp"
#include "pipeline/batch/facts.hpp"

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
  batch.forEachSlowly([&](std::size_t index) {
    if (!batch.isLive(index) || batch.rulesOf(index) == nullptr) return;
    judge(index, testMinimality(batch.puzzles()[index], batch.compiledRulesOf(index)->solver(),
                                batch.brief().limits));
  });

  std::vector<std::size_t> indexes;
  std::vector<Grid> classic;
  for (std::size_t index = 0; index < batch.size(); ++index) {
    if (!batch.isLive(index) || batch.rulesOf(index) != nullptr) continue;
    indexes.push_back(index);
    classic.push_back(batch.puzzles()[index]);
  }
  const std::vector<Minimality> found = testMinimality(classic, batch.brief().limits);
  for (std::size_t i = 0; i < found.size(); ++i) judge(indexes[i], found[i]);
}

}  // namespace

void FilterJob::run(Batch& batch, Shift& /*shift*/) {
  if (const std::optional<Range> clues = conditions_.clues) {
    keepIf(batch, [&](std::size_t index) { return clues->contains(batch.puzzles()[index].clueCount()); });
  }
  if (conditions_.needsUniqueness()) {
    search(batch);
    keepIf(batch, [&](std::size_t index) { return batch.facts.searches[index].count == 1; });
  }
  if (conditions_.minimal) keepMinimal(batch);
  if (const std::optional<DifficultyGoal> goal = conditions_.difficulty) {
    assess(batch, goal->most);
    keepIf(batch, [&](std::size_t index) { return goal->isMetBy(batch.facts.assessments[index]); });
  }
}

}  // namespace sudoku
