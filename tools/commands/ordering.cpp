// sort, shuffle and sample.

#include "pipeline/support/error.hpp"
#include "tools/commands/commands.hpp"

namespace sudoku {
namespace {

void planOrdering(Plan& plan, Ordering ordering, std::vector<std::string> keys = {}) {
  if (plan.run.shard)
    throw Error("{} cannot be sharded, because it has to see every record; run it without --shard",
                plan.arguments.command);
  plan.job = {{.keyNames = std::move(keys), .keepsColumns = true, .selects = true}};
  plan.run.ordering = ordering;
}

}  // namespace

Command sortCommand() {
  return {"sort",
          "Sort the records; equal ones keep their order",
          {{"--by", "A,B", "the fields or columns to order by (default: puzzle); numbers sort as numbers"},
           {"--reverse", "", "put the greatest first"}},
          {"sudoku sort puzzles.txt --by rating",
           "sudoku sort set.csv --by difficulty,clues --reverse -o sorted.csv"},
          [](const Arguments& arguments, Plan& plan) {
            planOrdering(plan, {Ordering::Kind::Sort, arguments.has("--reverse")},
                         arguments.has("--by") ? arguments.list("--by") : std::vector<std::string>{"puzzle"});
          }};
}

Command shuffleCommand() {
  return {"shuffle",
          "Write the records in a random order",
          {},
          {"sudoku shuffle puzzles.txt", "sudoku shuffle set.csv --seed 1 -o shuffled.csv"},
          [](const Arguments& /*arguments*/, Plan& plan) {
            planOrdering(plan, {.kind = Ordering::Kind::Shuffle, .seed = plan.useSeed()});
          }};
}

Command sampleCommand() {
  return {"sample",
          "Write N records, drawn at random without repeats, in the input's order",
          {},
          {"sudoku sample 2 puzzles.txt", "sudoku sample 1000 set.csv --seed 1 -o some.csv"},
          [](const Arguments& arguments, Plan& plan) {
            planOrdering(plan, {.kind = Ordering::Kind::Sample,
                                .seed = plan.useSeed(),
                                .sampleSize = parseCount("N", arguments.operands.at(0), 1, kNoLimit)});
            plan.run.inputs.erase(plan.run.inputs.begin());
          },
          Command::Operands::CountAndInputs};
}

}  // namespace sudoku
