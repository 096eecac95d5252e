#include "engine/logic/difficulty_goal.hpp"

#include <stdexcept>

#include "engine/logic/step_finder.hpp"

namespace sudoku {

Inquiry DifficultyGoal::inquiry(int ceiling) const {
  if (technique) return {.extent = Inquiry::Extent::AllSteps, .ceiling = std::min(ceiling, most)};
  // Where any higher rating will do, it is enough to know that the techniques below the range fail.
  return {.ceiling = std::min(ceiling, most == kHighestRating ? least - 1 : most), .floor = least};
}

std::optional<bool> DifficultyGoal::isMetBy(const Assessment& assessment) const {
  const Rating& rating = assessment.rating;
  const bool hasTechnique = !technique || assessment.techniques[static_cast<std::size_t>(*technique)];
  const bool isOpen = most == kHighestRating;
  if (!rating.isLowerBound)
    return rating.tenths >= least && (isOpen || rating.tenths <= most) && hasTechnique;
  if (!isOpen && rating.tenths >= most) return false;
  return isOpen && rating.tenths + 1 >= least && hasTechnique ? std::optional(true) : std::nullopt;
}

std::optional<int> DifficultyGoal::findLevel(bool hasMarks) const {
  // Short trials are as much as a person will do, and under marks a minimal puzzle mostly needs far more.
  constexpr int kShortTrials = 77;
  if (most == kHighestRating)
    return hasMarks && least > 0 ? std::optional(std::max(least + 2, kShortTrials)) : std::nullopt;
  return hasMarks || most < leastRatingOf(Technique::Cycle) ? std::optional(most) : std::nullopt;
}

void DifficultyGoal::requireReachable(const HouseMap& map) const {
  const bool hasMarks = map.deductions() != nullptr;
  const std::span<const Rung> ladder = ladderFor(hasMarks);
  if (std::ranges::none_of(ladder,
                           [&](const Rung& rung) { return rung.least <= most && rung.most >= least; }))
    throw std::invalid_argument("no technique has a rating in that range");
  if (hasMarks && least > kHardestTrial)
    throw std::invalid_argument("under rules that are more than houses, the ratings end at " +
                                Rating{kHardestTrial}.toString());
  // The third box of that band or stack is then left with one line, and points.
  if ((technique == Technique::DirectClaiming || (least > 17 && most < 20)) && map.isClassic() &&
      map.shape().isClassic())
    throw std::invalid_argument(
        "no classic puzzle needs direct-claiming (1.9), since direct-pointing always comes first");
  if (!technique) return;
  const std::string name(nameOf(*technique));
  if (const int lowest = leastRatingOf(*technique); lowest > most)
    throw std::invalid_argument(name + " rates at least " + Rating{lowest}.toString() +
                                ", which is above that difficulty");
  const bool needsUniqueness = technique == Technique::UniqueRectangle ||
                               technique == Technique::UniqueLoop || technique == Technique::Bug;
  if (needsUniqueness && !map.isClassic()) throw std::invalid_argument(name + " is only for classic puzzles");
  if (needsMarks(*technique) && !hasMarks)
    throw std::invalid_argument(name +
                                " is only for rules that are more than houses, such as killer or thermo");
  if (hasMarks && technique > Technique::ForcingChain && !needsMarks(*technique))
    throw std::invalid_argument(name + " is only for rules that are made of houses; the others have trial");
}

}  // namespace sudoku
