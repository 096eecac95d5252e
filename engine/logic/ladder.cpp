#include "engine/logic/ladder.hpp"

#include <algorithm>

#include "engine/core/preconditions.hpp"
#include "engine/logic/step_finder.hpp"
#include "engine/solver/rule_solver.hpp"

namespace sudoku {
namespace {

constexpr int kLeastNested = leastRatingOf(Technique::NestedChain);

const Difficulty& levelOf(const Rating& rating) {
  const int least = std::min(rating.tenths + (rating.isLowerBound ? 1 : 0), kHighestRating);
  return *std::ranges::find_if(kDifficulties, [&](const Difficulty& level) { return least <= level.most; });
}

/// What is known of a puzzle for which the ladder has no step up to `ceiling`.
Rating lowerBoundOf(const Position& position, const StepFinder& finder, int hardestSoFar, int ceiling) {
  if (position.map().deductions() == nullptr)
    return {ceiling < kHighestRating ? ceiling : std::max(hardestSoFar, ladderFor(false).back().least), true,
            "beyond"};
  // If the trials were cut short, all that is known is that it needs one.
  const int known = finder.hasGivenUp() ? std::max(hardestSoFar, leastRatingOf(Technique::Trial)) - 1
                                        : std::max(hardestSoFar, kHardestTrial);
  return {std::min(known, ceiling), true, "beyond"};
}

/// Returns false if it has to stop short.
bool followSteps(Position position, const Inquiry& inquiry, Assessment& assessment) {
  using Extent = Inquiry::Extent;
  StepFinder finder(position.map(),
                    {.wantsProofs = inquiry.observe && inquiry.wantsProofs, .stop = inquiry.stop});
  const bool hasMarks = position.map().deductions() != nullptr;
  const bool isCapped = inquiry.ceiling < kHighestRating;
  const bool isHurried = inquiry.isInHurry && inquiry.ceiling >= kLeastNested && !hasMarks;
  Rating& rating = assessment.rating;
  for (bool isFirst = true, hasPlaced = false; !position.open().empty(); isFirst = false) {
    const std::optional<Step> step =
        finder.findStep(position, isHurried ? kLeastNested - 1 : inquiry.ceiling);
    if (!step && isHurried) return false;
    const bool isBeyond = !step || (isCapped && step->rating > inquiry.ceiling);
    if (isBeyond) rating = lowerBoundOf(position, finder, rating.tenths, inquiry.ceiling);
    if (!isBeyond && step->rating > rating.tenths) rating = {step->rating, false, nameOf(step->technique)};
    if (isFirst) assessment.diamond = rating;
    if (!hasPlaced) assessment.pearl = rating;
    if (isBeyond) break;

    assessment.techniques.set(static_cast<std::size_t>(step->technique));
    if (inquiry.observe) inquiry.observe(position, *step);
    position.apply(*step);
    hasPlaced |= step->placement.has_value();
    if (inquiry.extent == Extent::FirstStep || (inquiry.extent == Extent::FirstPlacement && hasPlaced)) break;
    if (inquiry.extent != Extent::Rating || !hasPlaced) continue;
    // Once singles cannot raise the rating, it does not matter in which order they come.
    const int known = std::max(rating.tenths, inquiry.floor - 1);
    if (known >= leastRatingOf(Technique::NakedSingle)) position.fillSingles();
    // Until a step has been about as hard as the hardest, the answer would be the same as before.
    const bool isWorthAsking = step->technique >= Technique::Cycle && step->rating >= std::min(known, 75);
    if (isWorthAsking && finder.hasNoHarderStep(position, known)) break;
  }
  return true;
}

}  // namespace

std::optional<Step> findEasiestStep(const Position& position, int ceiling, bool isUnique) {
  return StepFinder(position.map(), {.wantsProofs = true, .isUnique = isUnique}).findStep(position, ceiling);
}

bool fillWithin(Position& position, int ceiling, CellSet goal, const std::stop_token& stop) {
  try {
    return StepFinder(position.map(), {.isUnique = false, .mostTrialSteps = 10'000, .stop = stop})
        .fill(position, ceiling, goal);
  } catch (const SearchStopped&) {
    return false;
  }
}

Assessment assess(const HouseMap& map, GridView puzzle, const Inquiry& inquiry) {
  Assessment assessment;
  try {
    assessment.isMissing = !followSteps(Position(map, map.embed(puzzle)), inquiry, assessment);
  } catch (const SearchStopped&) {
    assessment.isMissing = true;
  }
  return assessment;
}

std::string_view describeDifficulty(const Rating& rating) {
  return rating.isLowerBound ? levelOf(rating).orHarder : levelOf(rating).name;
}

Finder finderOf(Technique technique) {
  const Rung& rung =
      *std::ranges::find_if(ladderFor(false), [&](const Rung& each) { return technique <= each.last; });
  const Finder* find = std::get_if<Finder>(&rung.find);
  return find != nullptr ? *find : nullptr;
}

std::optional<Technique> findTechniqueRated(int least, int most) {
  const std::span<const Rung> ladder = ladderFor(false);
  const auto found = std::ranges::find_if(
      ladder, [&](const Rung& rung) { return rung.least <= most && rung.most >= least; });
  if (found == ladder.end()) return std::nullopt;
  // No rung has more than two techniques with ratings of their own.
  return leastRatingOf(found->last) <= most ? found->last : Technique(static_cast<int>(found->last) - 1);
}

std::string Rating::toString() const {
  return std::to_string(tenths / 10) + '.' + std::to_string(tenths % 10) + (isLowerBound ? "+" : "");
}

std::string_view Rating::difficulty() const { return levelOf(*this).name; }

std::optional<Rating> rate(const Grid& puzzle, const RuleSet& rules) {
  requireDigits(puzzle);
  const ValidationEngine engine = makeEngine(rules);
  const RuleSolver solver(engine);
  const SearchResult result = solver.search(Candidates::of(puzzle), {.solutions = 2});
  if (result.count != 1 || result.gaveUp) return std::nullopt;
  return assess(HouseMap(solver.constraints()), puzzle).rating;
}

}  // namespace sudoku
