#include "pipeline/jobs/minimize_job.hpp"

#include "engine/core/givens.hpp"
#include "engine/generator/minimality.hpp"
#include "pipeline/batch/facts.hpp"
#include "pipeline/jobs/offspring.hpp"
#include "pipeline/support/text.hpp"

namespace sudoku {
namespace {

std::string describeFailure(MinimizeEnd end, GridView puzzle, const MinimizeRequest& request) {
  using End = MinimizeEnd;
  if (end == End::NotSymmetric)
    return fmt::format("those of its givens that have the symmetry {} leave several solutions",
                       request.symmetry.name);
  if (end == End::TooFewClues)
    return fmt::format("it has only {} clues to choose from; 'sudoku reveal' adds some", puzzle.clueCount());
  if (end == End::Impossible) return "no puzzle with one solution has that many clues and that symmetry";
  if (end == End::OutOfGuesses) return "gave up on whether a given can go; raise --max-guesses";
  if (end == End::NothingToTake) return "it does not meet the options, and no given can go";
  return fmt::format("gave up: none of {} puzzles from its givens meets the options",
                     withCommas(mostMinimizeAttempts(puzzle.shape())));
}

/// Whether it asks for a minimal puzzle, and nothing else. The options speak only of givens.
bool asksOnlyForMinimal(const MinimizeRequest& request) {
  const Range clues = request.clues.value_or(Range{0, kCellCount});
  return clues.least == 0 && clues.most == kCellCount && !request.goal.asksAnything() &&
         request.symmetry.isNone();
}

void addWithCandidatesRestored(Offspring& offspring, Batch& batch, std::size_t index, const Grid& puzzle,
                               Random random) {
  const RuleSet& rules = *offspring.originals().rulesOf(index);
  const std::shared_ptr<CompiledRules> compiled = batch.compileWithoutPencilMarks(rules);
  Searcher searcher{&compiled->solver(), batch.brief().limits};
  Candidates candidates = Candidates::of(puzzle, pencilMarksOf(&rules));
  if (restoreCandidates(candidates, random, searcher)) {
    offspring.add(index, PencilPuzzle(candidates));
  } else {
    offspring.fail(index, Status::GaveUp, "gave up on whether a candidate can come back; raise --max-guesses",
                   true);
  }
  batch.guesses += searcher.guesses;
}

}  // namespace

/// Item i is copy i % `copies_` of record i / `copies_`.
void MinimizeJob::breed(Offspring& offspring, Batch& batch, std::size_t first, std::size_t count) const {
  const Originals& originals = offspring.originals();
  std::vector<MinimizeTask> tasks;
  std::vector<std::size_t> owners;
  for (std::size_t item = first; item < first + count; ++item) {
    const std::size_t index = item / copies_;
    if (!originals.isLive(index)) continue;
    const GridView puzzle = originals.puzzle(index);
    tasks.push_back({{puzzle, originals.solutions[index], streamOf(puzzle, seed_).fork(item % copies_)}});
    owners.push_back(index);
  }
  searchUnderOwnRules(batch, originals, owners, tasks, [&](std::span<MinimizeTask> some, Searcher& searcher) {
    minimizeEach(request_, some, searcher);
  });

  auto task = tasks.begin();
  for (std::size_t item = first; item < first + count; ++item) {
    const std::size_t index = item / copies_;
    if (!originals.isLive(index)) {
      offspring.repeatFailure(index, true);
    } else if (const auto& done = *task++; done.end != MinimizeEnd::Made) {
      offspring.fail(index, Status::GaveUp, describeFailure(done.end, done.dig.puzzle(), request_), true);
    } else if (pencilMarksOf(originals.rulesOf(index)) != nullptr && asksOnlyForMinimal(request_)) {
      addWithCandidatesRestored(offspring, batch, index, done.dig.puzzle().classic(), done.dig.random);
    } else {
      offspring.add(index, done.dig.puzzle());
    }
    if (item % copies_ == copies_ - 1) offspring.end(index);
  }
}

void MinimizeJob::run(Batch& batch, Shift& shift) {
  refuseMoreCluesThanCells(batch, request_.clues);
  request_.goal.asksAnything() ? requireRatable(batch) : requireSolution(batch, true);
  const Shape shape = batch.shape();
  // Minimal puzzles seldom have a third of their cells given, so beyond that one attempt is enough.
  const bool isQuick = !request_.goal.asksAnything() && !batch.hasRules() && shape.side() <= 10 &&
                       (!request_.clues || 3 * (request_.clues->most + 1) >= shape.cellCount());
  const std::size_t mostAtOnce = isQuick ? 2048 : shape.side() > 12 ? 4 : 16;
  breedInPlace(batch,
               {std::make_shared<const Originals>(batch, shift), Offspring::Kind::PuzzlesOfSameSolution},
               batch.size() * copies_, mostAtOnce, std::bind_front(&MinimizeJob::breed, this));
}

}  // namespace sudoku
