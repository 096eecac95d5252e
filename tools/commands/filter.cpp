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
    throw Error("--split must be a range of percentages, such as 0-90 or 99.5-100, not {}", excerpt(*text));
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
  return {"filter",
          "Keep the records that meet every condition",
          Options{{"--unique", "", "keep puzzles with exactly one solution"},
                  {"--minimal", "", "keep puzzles with one solution that need every given for it"},
                  {"--clues", "A-B", "keep puzzles with A to B givens"},
                  depthOption(),
                  {"--guesses", "A-B",
                   "keep puzzles whose solution the solver proves unique with A to B guesses"},
                  {"--where", "CONDITION",
                   "keep records that meet a condition such as 'clues<=25' or 'in.rating>=9': a field or "
                   "column, one of = != < <= > >=, and a value. May be repeated",
                   true},
                  {"--split", "A-B",
                   "keep a share of the puzzles: 0-90 keeps about 90%, and 90-100 the rest. Equivalent "
                   "puzzles stay together. --seed (here 0 by default) picks another division"}} +
              difficultyOptions(),
          {"sudoku filter puzzles.txt --unique --clues 22-25",
           "sudoku filter set.csv --difficulty hard -o hard.csv",
           "sudoku filter set.csv --split 0-90 --where 'clues<=30' -o train.csv"},
          [](const Arguments& arguments, Plan& plan) {
            plan.job = filterJob({arguments.has("--unique"), arguments.has("--minimal"),
                                  arguments.range("--clues", 0, Shape::kMostCells), difficultyFrom(arguments),
                                  arguments.range("--depth", 0, kGreatestDepth),
                                  arguments.range("--guesses", 0, 1'000'000'000), whereFrom(arguments),
                                  splitFrom(arguments, plan)});
          }};
}

}  // namespace sudoku
