#include "engine/generator/judge.hpp"

#include <stdexcept>

#include "engine/logic/depth.hpp"
#include "engine/logic/estimates.hpp"

namespace sudoku {
namespace {

struct WalkTuning {
  int rating;
  float leastHardness;
  int patience;
};

/// By the lowest rating that will do. The figures are from timed walks, and affect only how long a walk
/// takes.
constexpr auto kWalkTunings = std::to_array<WalkTuning>(
    {{106, 1.86F, 100}, {100, 1.8F, 80}, {95, 1.0F, 60}, {90, 0.65F, 3}, {0, 0, 3}});
/// About where trials of depth 1 end.
constexpr int kLeastDeepRating = 95;
constexpr int kPatienceForPatterns = 20;

}  // namespace

Judge::Judge(PuzzleGoal goal, const RuleSolver* rules, Shape shape) : goal_(goal) {
  if (!goal.asksAnything()) return;
  if (!HouseMap::covers(shape)) throw std::invalid_argument("ratings are only for sizes up to 9x9");
  const DifficultyGoal difficulty = goal.difficulty.value_or(DifficultyGoal());
  map_ = rules != nullptr ? HouseMap(rules->constraints(), difficulty.most) : HouseMap::of(shape);
  difficulty.requireReachable(*map_);
  if (goal.depth) requireOnlyHouses(*map_);
  if (hasMarks()) return;

  const Range depth = goal.depth.value_or(Range{0, kGreatestDepth});
  const int singles = leastRatingOf(Technique::NakedSingle);
  if (depth.most == 0 && (difficulty.least > singles || difficulty.technique > Technique::NakedSingle))
    throw std::invalid_argument("singles solve a puzzle of depth 0, so it rates at most 2.3");
  if (depth.least > 0 && difficulty.most < leastRatingOf(Technique::DirectPointing))
    throw std::invalid_argument("singles solve a puzzle that rates below 1.7, so it has depth 0");

  const int chains = leastRatingOf(Technique::Cycle);
  pattern_ = difficulty.technique;
  if (!pattern_ && difficulty.least > singles && difficulty.most < chains)
    pattern_ = findTechniqueRated(difficulty.least, difficulty.most);
  const bool wantsChain = pattern_ && finderOf(*pattern_) == nullptr;
  if (wantsChain) pattern_.reset();
  wantsHard_ = wantsChain || depth.least > 1 || difficulty.least >= chains ||
               (!pattern_ && (difficulty.least > singles || depth.least > 0));

  const int lowest = std::max({difficulty.least, depth.least > 1 ? kLeastDeepRating : 0,
                               difficulty.technique ? leastRatingOf(*difficulty.technique) : 0});
  const WalkTuning tuning =
      *std::ranges::find_if(kWalkTunings, [&](WalkTuning each) { return lowest >= each.rating; });
  // Where a depth is asked for, the hardness says nothing about it.
  leastScore_ = goal.depth ? 0 : tuning.leastHardness;
  patience_ = std::max(tuning.patience, pattern_ ? kPatienceForPatterns : 0);
}

Verdict Judge::judge(GridView puzzle, GridView solution, const std::stop_token& stop) const {
  Verdict verdict;
  if (const std::optional<Range> depth = goal_.depth) {
    const int ceiling = depth->most < kGreatestDepth ? depth->most : std::max(depth->least - 1, 0);
    verdict.depth = findDepth(*map_, puzzle, solution, ceiling);
    verdict.isMet = depth->contains(verdict.depth);
  }
  // Most puzzles are too hard for an easy goal, which shows far sooner than their rating.
  if (goal_.difficulty && goal_.difficulty->most <= kDifficulties[0].most && verdict.isMet) {
    Position position(*map_, map_->embed(puzzle));
    verdict.isMet = fillWithin(position, goal_.difficulty->most, CellSet::all());
    verdict.rating = goal_.difficulty->most + 1;
  }
  if (goal_.difficulty && verdict.isMet) {
    Inquiry inquiry = goal_.difficulty->inquiry();
    inquiry.stop = stop;
    const Assessment assessment = assess(*map_, puzzle, inquiry);
    verdict.rating = assessment.rating.tenths;
    verdict.isMet = !assessment.isMissing && goal_.difficulty->isMetBy(assessment) == true;
  }
  return verdict;
}

std::optional<DigLevel> Judge::level() const {
  if (!goal_.difficulty || (map_->isClassic() && map_->shape().isClassic())) return std::nullopt;
  const std::optional<int> ceiling = goal_.difficulty->findLevel(hasMarks());
  return ceiling ? std::optional(DigLevel{&*map_, *ceiling}) : std::nullopt;
}

float Judge::scoreOf(const Grid& puzzle) const {
  if (!map_) return 0;
  float score = wantsHard_ ? estimateHardness(*map_, puzzle) : 0;
  if (pattern_) score += estimateNearness(*map_, puzzle, *pattern_);
  if (pattern_ || wantsHard_) return score;
  // What is left is a wish for easy puzzles.
  const int ceiling = leastRatingOf(Technique::Pointing);
  return 1 - static_cast<float>(assess(*map_, puzzle, {.ceiling = ceiling}).rating.tenths) /
                 static_cast<float>(ceiling);
}

}  // namespace sudoku
