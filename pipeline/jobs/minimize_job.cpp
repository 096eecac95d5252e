#include "pipeline/jobs/minimize_job.hpp"

#include "engine/solver/minimality.hpp"
#include "pipeline/batch/facts.hpp"
#include "pipeline/jobs/offspring.hpp"
#include "pipeline/support/text.hpp"

namespace sudoku {
namespace {

std::string describeFailure(const MinimizeTask& task, const MinimizeRequest& request) {
  using End = MinimizeTask::End;
  if (task.end == End::NotSymmetric)
    return fmt::format("those of its givens that have the symmetry {} leave several solutions",
                       request.symmetry.name);
  if (task.end == End::TooFewClues)
    return fmt::format("it has only {} clues to choose from; 'sudoku reveal' adds some",
                       task.puzzle.clueCount());
  if (task.end == End::Impossible) return "no puzzle with one solution has that many clues and that symmetry";
  if (task.end == End::OutOfGuesses) return "gave up on whether a given can go; raise --max-guesses";
  if (task.end == End::NothingToTake) return "it does not meet the options, and no given can go";
  return fmt::format("gave up: none of {} puzzles from its givens meets the options",
                     withCommas(MinimizeTask::kMostAttempts));
}

/// Whether it asks for a minimal puzzle, and nothing else. The options speak only of givens.
bool asksOnlyForMinimal(const MinimizeRequest& request) {
  return request.clues.least == 0 && request.clues.most == kCellCount && !request.goal.asksAnything() &&
         request.symmetry.name == kClueSymmetries.front().name;
}

void addWithCandidatesRestored(Offspring& offspring, Batch& batch, std::size_t index,
                               const MinimizeTask& task) {
  const RuleSet& rules = *offspring.originals().rulesOf(index);
  const std::shared_ptr<CompiledRules> compiled = batch.compileWithoutPencilMarks(rules);
  Searcher searcher{&compiled->solver(), batch.brief().limits};
  Candidates candidates = Candidates::of(task.puzzle, pencilMarksOf(&rules));
  if (restoreCandidates(candidates, task.random, searcher)) {
    offspring.add(index, PencilPuzzle(candidates));
  } else {
    offspring.fail(index, Status::GaveUp, "gave up on whether a candidate can come back; raise --max-guesses",
                   true);
  }
  batch.guesses += searcher.guesses;
}

}  // namespace

void MinimizeJob::run(Batch& batch, Shift& shift) {
  request_.goal.asksAnything() ? requireRatable(batch) : requireSolution(batch, true);
  // Item i is copy i % `copies_` of record i / `copies_`.
  const auto breed = [this](Offspring& offspring, Batch& own, std::size_t first, std::size_t count) {
    const Originals& originals = offspring.originals();
    std::vector<MinimizeTask> tasks;
    std::vector<std::size_t> owners;
    for (std::size_t item = first; item < first + count; ++item) {
      const std::size_t index = item / copies_;
      if (!originals.isLive(index)) continue;
      const Grid& puzzle = originals.puzzle(index);
      tasks.push_back({puzzle, originals.solutions[index], streamOf(puzzle, seed_).fork(item % copies_)});
      owners.push_back(index);
    }
    searchUnderOwnRules(own, originals, owners, tasks, std::bind_front(minimizeEach, request_));

    auto task = tasks.begin();
    for (std::size_t item = first; item < first + count; ++item) {
      const std::size_t index = item / copies_;
      if (!originals.isLive(index)) {
        offspring.repeatFailure(index, true);
      } else if (const MinimizeTask& done = *task++; done.end != MinimizeTask::End::Made) {
        offspring.fail(index, Status::GaveUp, describeFailure(done, request_), true);
      } else if (pencilMarksOf(originals.rulesOf(index)) != nullptr && asksOnlyForMinimal(request_)) {
        addWithCandidatesRestored(offspring, own, index, done);
      } else {
        offspring.add(index, done.puzzle);
      }
      if (item % copies_ == copies_ - 1) offspring.end(index);
    }
  };
  // Minimal puzzles seldom have more clues than this, so beyond it one attempt is enough.
  constexpr int kManyClues = 26;
  const bool isQuick =
      !request_.goal.asksAnything() && request_.clues.most >= kManyClues && !batch.hasRules();
  breedInPlace(batch,
               {std::make_shared<const Originals>(batch, shift), Offspring::Kind::PuzzlesOfSameSolution},
               batch.size() * copies_, isQuick ? 2048 : 16, breed);
}

}  // namespace sudoku
