#include "engine/core/givens.hpp"
#include "engine/generator/minimality.hpp"
#include "pipeline/batch/facts.hpp"
#include "pipeline/jobs/derived.hpp"
#include "pipeline/jobs/jobs.hpp"
#include "pipeline/support/error.hpp"
#include "pipeline/support/text.hpp"

namespace sudoku {
namespace {

std::string describeFailure(MinimizeEnd end, GridView puzzle, const MinimizeRequest& request) {
  using End = MinimizeEnd;
  if (end == End::NotSymmetric)
    return formatMessage(
        "it has several solutions once the givens that break the symmetry {} are removed; drop --symmetry",
        request.symmetry.name);
  if (end == End::TooFewClues)
    return formatMessage("it has only {} clues, fewer than --clues asks for; 'sudoku reveal' adds some",
                         puzzle.clueCount());
  if (end == End::Impossible)
    return formatMessage(
        "no puzzle with one solution has that many clues and that symmetry; widen --clues, or drop "
        "--symmetry");
  if (end == End::OutOfGuesses)
    return formatMessage("gave up testing whether a given can be removed; raise --max-guesses");
  if (end == End::NothingToTake)
    return "it is minimal already, and is not the kind of puzzle that was asked for";
  return formatMessage(
      "gave up: none of {} puzzles made from its givens is of the kind that was asked for; loosen --clues, "
      "--difficulty or --requires",
      withCommas(mostMinimizeAttempts(puzzle.shape())));
}

/// Whether it asks for a minimal puzzle, and nothing else. The options speak only of givens.
bool asksOnlyForMinimal(const MinimizeRequest& request) {
  const Range clues = request.clues.value_or(Range{0, kCellCount});
  return clues.least == 0 && clues.most == kCellCount && !request.goal.asksAnything() &&
         request.symmetry.isNone();
}

void addWithCandidatesRestored(Derived& results, std::size_t original, const DigTask& dug,
                               RuleCompiler& compile) {
  RuleSet rules = *results.originals.rulesOf(original);
  Searcher searcher{&compile.withoutPencilMarks(rules)->solver(), results.originals.settings().limits};
  Candidates candidates = Candidates::of(dug.puzzle().classic(), pencilMarksOf(&rules));
  if (restoreCandidates(candidates, dug.random, searcher)) {
    const PencilPuzzle puzzle(candidates);
    GridView(puzzle.givens).copyTo(results.add(original, dug.solution()));
    rules.pencilMarks = puzzle.marks;
    results.records().setRules(std::make_shared<const RuleSet>(std::move(rules)));
  } else {
    results.fail(original, Status::GaveUp,
                 formatMessage(
                     "gave up testing whether an eliminated candidate can be restored; raise --max-guesses"));
  }
  results.records().guesses += searcher.guesses;
}

void minimizeCopies(const MinimizeRequest& request, std::uint64_t seed, std::span<const Part> copies,
                    Derived& results, JobContext& /*context*/) {
  const Batch& originals = results.originals;
  std::vector<MinimizeTask> tasks;
  for (const Part& copy : copies) {
    if (!originals.isLive(copy.original)) continue;
    const GridView puzzle = originals.puzzle(copy.original);
    tasks.push_back({{puzzle, originals.solutions[copy.original], streamOf(puzzle, seed).fork(copy.number)}});
  }
  Searcher searcher = results.searcherFor(copies[0].original);
  if (!tasks.empty()) minimizeEach(request, tasks, searcher);
  results.records().guesses += searcher.guesses;

  auto task = tasks.begin();
  RuleCompiler compile;
  results.forEach(copies, [&](const Part& copy) {
    if (const MinimizeTask& done = *task++; done.end != MinimizeEnd::Made) {
      results.fail(copy.original, Status::GaveUp, describeFailure(done.end, done.dig.puzzle(), request));
    } else if (pencilMarksOf(originals.rulesOf(copy.original)) != nullptr && asksOnlyForMinimal(request)) {
      addWithCandidatesRestored(results, copy.original, done.dig, compile);
    } else {
      done.dig.puzzle().copyTo(results.add(copy.original, done.dig.solution()));
    }
  });
}

}  // namespace

Job minimizeJob(const MinimizeRequest& request, std::size_t copies, std::uint64_t seed) {
  const auto run = [=](Batch& batch, JobContext& /*context*/) {
    refuseMoreCluesThanCells(batch, request.clues);
    request.goal.asksAnything() ? requireRatable(batch) : requireSolution(batch, true);
    return Rest{deriveFrom(batch, std::vector(batch.size(), copies), IfFailed::Status,
                           std::bind_front(minimizeCopies, request, seed))};
  };
  return {{.needs = {.solution = true, .uniqueness = true}, .changesPuzzles = true}, run};
}

}  // namespace sudoku
