#include "tools/options/puzzle_options.hpp"

#include <fmt/ranges.h>

#include <algorithm>

#include "engine/logic/depth.hpp"
#include "pipeline/support/error.hpp"
#include "pipeline/support/text.hpp"

namespace sudoku {
namespace {

/// "4.2" or "4", in tenths; -1 for anything else.
int parseRating(std::string_view text) {
  const std::vector<std::string_view> parts = split(text, '.');
  const auto whole = parseNumber<std::uint8_t>(parts[0]);
  const auto tenth = parts.size() == 1 ? std::uint8_t{0} : parseNumber<std::uint8_t>(parts[1]);
  return whole && tenth && parts.size() <= 2 && parts.back().size() <= (parts.size() == 1 ? 2U : 1U)
             ? 10 * *whole + *tenth
             : -1;
}

std::vector<std::string_view> symmetryNames() {
  std::vector<std::string_view> names;
  names.reserve(kClueSymmetries.size());
  for (const ClueSymmetry& symmetry : kClueSymmetries) names.push_back(symmetry.name);
  return names;
}

}  // namespace

Options difficultyOptions() {
  return {{"--difficulty", "NAME|A-B",
           "only puzzles of this difficulty: easy (rated below 1.5), medium (below 2.5), hard (below 5.0), "
           "diabolical, or ratings such as 3.0-4.5"},
          {"--requires", "TECHNIQUE",
           fmt::format("only puzzles for which 'sudoku explain' uses this technique: {}",
                       fmt::join(kTechniqueNames, ", "))}};
}

std::optional<DifficultyGoal> difficultyFrom(const Arguments& arguments) {
  DifficultyGoal goal;
  if (const auto index = arguments.choice("--requires", kTechniqueNames))
    goal.technique = static_cast<Technique>(*index);
  const std::optional<std::string> text = arguments.text("--difficulty");
  if (!text) return goal.technique ? std::optional(goal) : std::nullopt;

  const auto* named = std::ranges::find(kDifficulties, *text, &Difficulty::name);
  const std::vector<std::string_view> ends = split(*text, '-');
  goal.least = named != kDifficulties.end() ? named->least : parseRating(ends.front());
  goal.most = named != kDifficulties.end() ? named->most : std::min(parseRating(ends.back()), kHighestRating);
  if (ends.size() <= 2 && goal.least >= 0 && goal.least <= goal.most) return goal;
  throw Error(
      "--difficulty must be easy, medium, hard, diabolical, or a rising range of ratings from 1.0 to 11.9, "
      "not {}",
      excerpt(*text));
}

Option depthOption() {
  return {"--depth", "A-B",
          "only puzzles of this trial-and-error depth: 0 if singles solve it, 1 if it needs trials, 2 or 3 "
          "if it needs trials inside trials"};
}

PuzzleGoal goalFrom(const Arguments& arguments) {
  const PuzzleGoal goal{difficultyFrom(arguments), arguments.range("--depth", 0, kGreatestDepth)};
  if (goal.difficulty && goal.difficulty->inquiry().ceiling > maxRatingFrom(arguments))
    throw Error(
        "--max-rating is too low to tell which puzzles have that difficulty; raise it, or leave it out");
  return goal;
}

Option symmetryOption() {
  return {"--symmetry", "S",
          fmt::format("place the givens with this symmetry: {}", fmt::join(symmetryNames(), ", "))};
}

ClueSymmetry symmetryFrom(const Arguments& arguments) {
  return kClueSymmetries[arguments.choice("--symmetry", symmetryNames()).value_or(0)];
}

std::size_t copiesFrom(const Arguments& arguments) {
  return arguments.count("--copies", 1, 100'000).value_or(1);
}

int maxRatingFrom(const Arguments& arguments) {
  const std::optional<std::string> text = arguments.text("--max-rating");
  const int rating = text ? parseRating(*text) : kHighestRating;
  if (rating < 10 || rating > kHighestRating)
    throw Error("--max-rating must be a rating from 1.0 to 11.9, not {}", excerpt(text.value_or("")));
  return rating;
}

}  // namespace sudoku
