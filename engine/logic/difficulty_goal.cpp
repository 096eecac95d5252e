#include "engine/logic/difficulty_goal.hpp"

#include <stdexcept>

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

void DifficultyGoal::requireReachable(const Constraints& constraints) const {
  requireOnlyHouses(constraints);
  if (!findTechniqueRated(least, most))
    throw std::invalid_argument("no technique has a rating in that range");
  // The third box of that band or stack is then left with one line, and points.
  if ((technique == Technique::DirectClaiming || (least > 17 && most < 20)) &&
      HouseMap(constraints).isClassic())
    throw std::invalid_argument(
        "no classic puzzle needs direct-claiming (1.9), since direct-pointing always comes first");
  if (!technique) return;
  const std::string name(nameOf(*technique));
  if (const int lowest = leastRatingOf(*technique); lowest > most)
    throw std::invalid_argument(name + " rates at least " + Rating{lowest}.toString() +
                                ", which is above that difficulty");
  const bool needsUniqueness = technique == Technique::UniqueRectangle ||
                               technique == Technique::UniqueLoop || technique == Technique::Bug;
  if (needsUniqueness && !HouseMap(constraints).isClassic())
    throw std::invalid_argument(name + " is only for classic puzzles");
}

}  // namespace sudoku
