#include "engine/logic/depth.hpp"
#include "pipeline/jobs/filter_job.hpp"
#include "pipeline/support/error.hpp"
#include "tools/commands/commands.hpp"
#include "tools/options/puzzle_options.hpp"

namespace sudoku {

namespace {

std::optional<Split> splitFrom(const Arguments& arguments, Plan& plan) {
  const std::optional<std::string> text = arguments.text("--split");
  if (!text) return std::nullopt;
  const std::vector<std::string_view> ends = split(*text, '-');
  const double from = parseNumber<double>(ends.front()).value_or(-1);
  const double to = parseNumber<double>(ends.back()).value_or(-1);
  if (ends.size() != 2 || !(0 <= from && from < to && to <= 100))
    throw Error("--split must be a part of 0 to 100, such as 0-90 or 99.5-100, not {}", excerpt(*text));
  plan.seed = arguments.count("--seed", 0, kNoLimit).value_or(0);
  return Split{from, to, *plan.seed};
}

std::vector<Condition> whereFrom(const Arguments& arguments) {
  std::vector<Condition> conditions;
  for (const std::string& text : arguments.all("--where")) conditions.push_back(Condition::parse(text));
  return conditions;
}

}  // namespace

Command filterCommand() {
  return {
      "filter",
      "Keep the records that meet every condition",
      Options{
          {"--unique", "", "exactly one solution"},
          {"--minimal", "", "one solution, and more without any one given"},
          {"--clues", "A-B", "the number of givens"},
          depthOption(),
          {"--guesses", "A-B", "what the solver needs to prove the solution unique"},
          {"--where", "CONDITION",
           "such as 'in.rating>=9': a field or column, one of = != < <= > >=, and a value; may be repeated",
           true},
          {"--split", "A-B",
           "this part of 0 to 100; equivalent puzzles fall into the same part (default seed: 0)"}} +
          difficultyOptions(),
      {"sudoku filter puzzles.txt --unique --clues 22-25",
       "sudoku filter set.csv --difficulty hard -o hard.csv",
       "sudoku filter set.csv --split 0-90 --where 'clues<=30' -o train.csv"},
      [](const Arguments& arguments, Plan& plan) {
        plan.job = std::make_unique<FilterJob>(FilterConditions{
            arguments.has("--unique"), arguments.has("--minimal"),
            arguments.range("--clues", 0, Shape::kMostCells), difficultyFrom(arguments),
            arguments.range("--depth", 0, kGreatestDepth), arguments.range("--guesses", 0, 1'000'000'000),
            whereFrom(arguments), splitFrom(arguments, plan)});
      }};
}

}  // namespace sudoku
