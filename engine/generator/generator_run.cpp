#include "engine/generator/generator_run.hpp"

#include "engine/core/givens.hpp"

namespace sudoku {
namespace {

bool suitsClassroom(CellSet givens) {
  const auto hasGiven = [&](CellSet line) { return line.meets(givens); };
  return std::ranges::all_of(kBoxes, [&](CellSet box) { return (box - givens).hasSeveral(); }) &&
         std::ranges::all_of(kRows, hasGiven) && std::ranges::all_of(kColumns, hasGiven);
}

}  // namespace

bool GeneratorRun::meetsRequest(GridView puzzle, GridView solution, const ClueTarget& target,
                                const Judge& judge, Shortfall& reached) const {
  const int clues = puzzle.clueCount();
  reached.fewestClues = std::min(reached.fewestClues, clues);
  if (!target.clues.contains(clues) || (request_.classroom && !suitsClassroom(givensOf(puzzle.classic()))))
    return false;
  if (!request_.goal.asksAnything()) return true;
  const Verdict verdict = judge.judge(puzzle, solution, searcher.limits.stop);
  reached.hasJudged = true;
  reached.highestRating = std::max(reached.highestRating, verdict.rating);
  reached.greatestDepth = std::max(reached.greatestDepth, verdict.depth);
  return verdict.isMet;
}

void GeneratorRun::noteMade(std::uint64_t index) const {
  // Threads that only read it do not slow each other down.
  if (const ClueTarget& target = targetOf(index); !target.isWithinReach) target.isWithinReach = true;
}

bool GeneratorRun::mustGiveUp(std::uint64_t index, double start) const {
  const int factor = request_.isWithinReach || targetOf(index).isWithinReach ? 30 : 1;
  return searcher.limits.stop.stop_requested() || request_.clock() - start > factor * request_.mostSeconds;
}

void GeneratorRun::giveUp(std::uint64_t index, Shortfall reached, double start) {
  reached.seconds = request_.clock() - start;
  reached.clues = targetOf(index).clues;
  shortfall = reached;
}

std::optional<std::uint64_t> GeneratorRun::digUntilTaken(std::span<const std::uint64_t> indexes,
                                                         const DigPlan& plan,
                                                         const StartAttempts& startAttempts,
                                                         const FinishAttempt& finishAttempt) {
  Retries retries(indexes.size(), RandomGrids::kMostAttempts,
                  searcher.usesLanes() && searcher.shape.side() < 10 && !plan.level);
  std::vector<Shortfall> reached(indexes.size(), {.fewestClues = searcher.shape.cellCount()});
  double start = request_.clock();
  for (std::size_t first = 0; first < indexes.size();) {
    const std::span<const Attempt> round = retries.planRound();
    std::vector<Attempt> attempts(round.begin(), round.end());
    for (Attempt& attempt : attempts) attempt.index = indexes[attempt.index];
    // Only the guesses of the attempts that turn out to be needed count.
    const std::uint64_t guessesBefore = searcher.guesses;
    std::vector<DigTask> tasks = startAttempts(attempts);
    dig(plan, tasks, searcher);
    searcher.guesses = guessesBefore;
    for (std::size_t i = 0; i < round.size() && !searcher.limits.stop.stop_requested(); ++i) {
      const std::size_t at = round[i].index;
      if (retries.isClosed(at)) continue;
      searcher.guesses += tasks[i].guesses;
      if (finishAttempt(indexes[at], tasks[i], reached[at])) retries.close(at);
    }

    if (retries.isClosed(first)) {
      while (first < indexes.size() && retries.isClosed(first)) ++first;
      start = request_.clock();
    } else if (round.empty() || round[0].index != first || mustGiveUp(indexes[first], start)) {
      giveUp(indexes[first], reached[first], start);
      return indexes[first];
    }
  }
  return std::nullopt;
}

}  // namespace sudoku
