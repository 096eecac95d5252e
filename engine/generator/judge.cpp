#include "engine/generator/judge.hpp"

#include <stdexcept>

#include "engine/logic/depth.hpp"
#include "engine/logic/promise.hpp"

namespace sudoku {

Judge::Judge(PuzzleGoal goal, const RuleSolver* rules) : goal_(goal) {
  if (!goal.asksAnything()) return;
  const Constraints& constraints = (rules != nullptr ? *rules : classicRuleSolver()).constraints();
  const DifficultyGoal difficulty = goal.difficulty.value_or(DifficultyGoal());
  difficulty.requireReachable(constraints);
  map_.emplace(constraints);

  const Range depth = goal.depth.value_or(Range{0, kGreatestDepth});
  const int singles = leastRatingOf(Technique::NakedSingle);
  if (depth.most == 0 && (difficulty.least > singles || difficulty.technique > Technique::NakedSingle))
    throw std::invalid_argument("singles solve a puzzle of depth 0, so it rates at most 2.3");

  const int chains = leastRatingOf(Technique::Cycle);
  pattern_ = difficulty.technique;
  if (!pattern_ && difficulty.least > singles && difficulty.most < chains)
    pattern_ = findTechniqueRated(difficulty.least, difficulty.most);
  const bool wantsChain = pattern_ && finderOf(*pattern_) == nullptr;
  if (wantsChain) pattern_.reset();
  wantsHard_ = wantsChain || depth.least > 1 || difficulty.least >= chains ||
               (!pattern_ && (difficulty.least > singles || depth.least > 0));
}

Verdict Judge::judge(const Grid& puzzle, const Grid& solution, const std::stop_token& stop) const {
  Verdict verdict;
  if (const std::optional<Range> depth = goal_.depth) {
    const int ceiling = depth->most < kGreatestDepth ? depth->most : std::max(depth->least - 1, 0);
    verdict.depth = findDepth(*map_, puzzle, solution, ceiling);
    verdict.isMet = depth->contains(verdict.depth);
  }
  if (goal_.difficulty && verdict.isMet) {
    Inquiry inquiry = goal_.difficulty->inquiry();
    inquiry.stop = stop;
    const Assessment assessment = assess(*map_, puzzle, inquiry);
    verdict.rating = assessment.rating.tenths;
    verdict.isMet = !assessment.wasCutShort && goal_.difficulty->isMetBy(assessment) == true;
  }
  return verdict;
}

float Judge::promiseOf(const Grid& puzzle) const {
  if (!map_) return 0;
  float promise = wantsHard_ ? estimateHardness(*map_, puzzle) : 0;
  if (pattern_) promise += estimateNearness(*map_, puzzle, *pattern_);
  if (pattern_ || wantsHard_) return promise;
  // What is left is a wish for easy puzzles.
  const int ceiling = leastRatingOf(Technique::Pointing);
  return 1 - static_cast<float>(assess(*map_, puzzle, {.ceiling = ceiling}).rating.tenths) /
                 static_cast<float>(ceiling);
}

float Judge::leastPromise() const {
  // By the lowest rating that will do. These hardnesses were read off some thousands of rated puzzles.
  constexpr auto kLeastHardness =
      std::to_array<std::pair<int, float>>({{106, 1.86F}, {100, 1.8F}, {95, 1.0F}, {90, 0.75F}});
  if (!goal_.difficulty) return 0;
  const auto& [least, most, technique] = *goal_.difficulty;
  const int lowest = std::max(least, technique ? leastRatingOf(*technique) : 0);
  const auto* found = std::ranges::find_if(kLeastHardness, [&](auto entry) { return lowest >= entry.first; });
  // Trials solve every puzzle of depth 1, so none of those has a hardness above 1.
  const bool isShallow = goal_.depth && goal_.depth->most < 2;
  return found == kLeastHardness.end() || isShallow ? 0 : found->second;
}

}  // namespace sudoku
