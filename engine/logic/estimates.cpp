#include "engine/logic/estimates.hpp"

#include "engine/logic/finders.hpp"
#include "engine/logic/ladder.hpp"
#include "engine/logic/trial_rounds.hpp"

namespace sudoku {
namespace {

/// Trials follow only singles, so without this a search would favour puzzles that a mere pair solves.
void applyPatterns(Position& position) {
  constexpr auto kFinders =
      std::to_array<Finder>({findLockedCandidates, findNakedSubsets<2>, findHiddenSubsets<2>, findFish<2>,
                             findNakedSubsets<3>, findHiddenSubsets<3>, findFish<3>});
  const StepSink apply = [&](Step& step) {
    position.apply(step);
    return true;
  };
  do {
    position.fillSingles();
  } while (!position.open().empty() &&
           std::ranges::any_of(kFinders, [&](Finder find) { return find(position, {}, apply); }));
}

/// The other open cells of its house are then a naked subset, which is no larger and so comes first.
bool isNakedSubsetInDisguise(const Position& position, const Step& step) {
  const bool isHidden = step.technique == Technique::HiddenPair ||
                        step.technique == Technique::HiddenTriple || step.technique == Technique::HiddenQuad;
  return isHidden && (position.map().houses()[step.pattern.houses[0]].house.cells & position.open()).size() <=
                         2 * step.pattern.cells.size();
}

}  // namespace

float estimateHardness(const HouseMap& map, const Grid& puzzle) {
  Position position(map, puzzle);
  TrialRounds& rounds = TrialRounds::ofThisThread(position);
  std::optional<float> survivors;
  for (applyPatterns(position); !position.open().empty(); applyPatterns(position)) {
    const int open = position.open().size();
    const int dropped = rounds.dropRefuted(position);
    if (!survivors)
      survivors = 1 - static_cast<float>(dropped) / static_cast<float>(rounds.candidateCount() - open);
    if (dropped == 0) return *survivors + 1 - rounds.shareExcluded();
  }
  return survivors.value_or(0);
}

float estimateNearness(const HouseMap& map, const Grid& puzzle, Technique technique) {
  const Finder find = finderOf(technique);
  const int goal = leastRatingOf(technique);
  int best = 0;
  const auto observe = [&](const Position& position, const Step& taken) {
    const int level = taken.technique == technique ? goal : std::min(taken.rating, goal - 1);
    const bool isThere =
        level > best && taken.technique > Technique::HiddenSingle && find(position, {}, [&](Step& step) {
          return step.technique == technique && !isNakedSubsetInDisguise(position, step);
        });
    if (isThere) best = level;
  };
  // Singles are filled in all at once, unless the technique may come before them.
  const int floor = technique > Technique::NakedSingle ? leastRatingOf(Technique::DirectHiddenTriple) : 0;
  assess(map, puzzle, {.ceiling = goal + 5, .floor = floor, .observe = observe});
  return static_cast<float>(best) / static_cast<float>(goal);
}

}  // namespace sudoku
