#include "engine/logic/ladder.hpp"

#include <algorithm>
#include <stdexcept>

#include "engine/core/grid_text.hpp"
#include "engine/logic/finders.hpp"
#include "engine/solver/rule_solver.hpp"

namespace sudoku {
namespace {

struct Rung {
  Finder find;
  /// The lowest and the highest rating of its steps, in tenths.
  int least;
  int most;
  /// The last of its techniques, whose enumeration is in the same order.
  Technique last;
};

constexpr int kAnyLength = kHighestRating;

/// The order and the ratings are those of Sudoku Explainer 1.2.1, by Nicolas Juillerat.
constexpr auto kLadder = std::to_array<Rung>({
    {findFullHouses, 10, 10, Technique::FullHouse},
    {findHiddenSingles, 12, 15, Technique::HiddenSingle},
    {findDirectLockedCandidates, 17, 19, Technique::DirectClaiming},
    {findDirectHiddenSubsets<2>, 20, 20, Technique::DirectHiddenPair},
    {findNakedSingles, 23, 23, Technique::NakedSingle},
    {findDirectHiddenSubsets<3>, 25, 25, Technique::DirectHiddenTriple},
    {findLockedCandidates, 26, 28, Technique::Claiming},
    {findNakedSubsets<2>, 30, 30, Technique::NakedPair},
    {findFish<2>, 32, 32, Technique::XWing},
    {findHiddenSubsets<2>, 34, 34, Technique::HiddenPair},
    {findNakedSubsets<3>, 36, 36, Technique::NakedTriple},
    {findFish<3>, 38, 38, Technique::Swordfish},
    {findHiddenSubsets<3>, 40, 40, Technique::HiddenTriple},
    {findXyWings, 42, 42, Technique::XyWing},
    {findXyzWings, 44, 44, Technique::XyzWing},
    {findUniqueLoops, 45, 53, Technique::UniqueLoop},
    {findNakedSubsets<4>, 50, 50, Technique::NakedQuad},
    {findFish<4>, 52, 52, Technique::Jellyfish},
    {findHiddenSubsets<4>, 54, 54, Technique::HiddenQuad},
    {findBugs, 56, 62, Technique::Bug},
    {findAlignedPairs, 62, 62, Technique::AlignedPairExclusion},
    {findSimpleChain, 65, kAnyLength, Technique::ForcingChain},
    {findAlignedTriples, 75, 75, Technique::AlignedTripleExclusion},
    {findNishio, 75, kAnyLength, Technique::Nishio},
    {findMultipleChain, 80, kAnyLength, Technique::RegionChain},
    {findDynamicChain, 85, kAnyLength, Technique::DynamicChain},
});

/// Where the scale goes on, with chains that have other techniques inside them.
constexpr int kBeyondTheLadder = 90;

}  // namespace

std::optional<Step> findEasiestStep(const Position& position, int ceiling) {
  std::optional<Step> easiest;
  const StepSink takeFirst = [&](Step& step) {
    easiest = std::move(step);
    return true;
  };
  for (const Rung& rung : kLadder) {
    if (rung.least > ceiling || rung.find(position, takeFirst)) break;
  }
  return easiest;
}

Assessment assess(const HouseMap& map, const Grid& puzzle, int ceiling,
                  const std::function<void(const Position&, const Step&)>& observe) {
  Assessment assessment;
  Rating& rating = assessment.rating;
  for (Position position(map, puzzle); !position.open().empty();) {
    const std::optional<Step> step =
        rating.tenths > ceiling ? std::nullopt : findEasiestStep(position, ceiling);
    if (!step) {
      rating = {std::max(rating.tenths, std::min(ceiling + 1, kBeyondTheLadder)), true, "beyond"};
      break;
    }
    if (step->rating > rating.tenths) rating = {step->rating, false, nameOf(step->technique)};
    assessment.techniques.set(static_cast<std::size_t>(step->technique));
    if (observe) observe(position, *step);
    position.apply(*step);
  }
  return assessment;
}

bool DifficultyGoal::isMetBy(const Assessment& assessment) const {
  const Rating& rating = assessment.rating;
  return rating.tenths >= least && (rating.isLowerBound ? kHighestRating : rating.tenths) <= most &&
         (!technique || assessment.techniques[static_cast<std::size_t>(*technique)]);
}

std::function<bool(const Grid&)> makeDifficultyTest(DifficultyGoal goal, const Constraints& constraints) {
  requireOnlyHouses(constraints);
  const HouseMap map(constraints);
  if (std::ranges::none_of(
          kLadder, [&](const Rung& rung) { return rung.least <= goal.most && rung.most >= goal.least; })) {
    throw std::invalid_argument("no technique has a rating in that range");
  }

  int ceiling = goal.most;
  if (goal.technique) {
    const std::string name(nameOf(*goal.technique));
    const Rung& rung =
        *std::ranges::find_if(kLadder, [&](const Rung& each) { return *goal.technique <= each.last; });
    if (rung.least > goal.most)
      throw std::invalid_argument(name + " rates at least " + Rating{rung.least}.toString() +
                                  ", which is above that difficulty");
    if ((rung.find == findUniqueLoops || rung.find == findBugs) && !map.isClassic())
      throw std::invalid_argument(name + " is only for classic puzzles");
  }
  // Where any higher rating will do, it is enough to know that the techniques below the range fail.
  if (!goal.technique && goal.most == kHighestRating && goal.least <= kBeyondTheLadder)
    ceiling = goal.least - 1;
  return [goal, map, ceiling](const Grid& puzzle) { return goal.isMetBy(assess(map, puzzle, ceiling)); };
}

void requireOnlyHouses(const Constraints& constraints) {
  if (constraints.beyondHouses().empty()) return;
  throw std::invalid_argument("the techniques and their ratings do not cover the rule " +
                              std::string(constraints.beyondHouses().front()->name()));
}

std::string Rating::toString() const {
  return std::to_string(tenths / 10) + '.' + std::to_string(tenths % 10) + (isLowerBound ? "+" : "");
}

std::string_view Rating::difficulty() const {
  const auto* found =
      std::ranges::find_if(kDifficulties, [&](const Difficulty& level) { return tenths <= level.most; });
  return found != kDifficulties.end() ? found->name : kDifficulties.back().name;
}

std::optional<Rating> rate(const Grid& puzzle, const RuleSet& rules) {
  requireDigits(puzzle);
  const ValidationEngine engine = makeEngine(rules);
  const RuleSolver solver(engine);
  requireOnlyHouses(solver.constraints());
  const SearchResult result = solver.search(Candidates::of(puzzle), {.solutions = 2});
  if (result.count != 1 || result.gaveUp) return std::nullopt;
  return assess(HouseMap(solver.constraints()), puzzle).rating;
}

}  // namespace sudoku
