#include <algorithm>

#include "pipeline/jobs/generate_job.hpp"
#include "pipeline/jobs/producers.hpp"
#include "pipeline/support/error.hpp"
#include "tools/cli/batch_command.hpp"
#include "tools/cli/difficulty_options.hpp"
#include "tools/commands/commands.hpp"

namespace sudoku {
namespace {

std::vector<std::string_view> symmetryNames() {
  std::vector<std::string_view> names;
  names.reserve(kClueSymmetries.size());
  for (const ClueSymmetry& symmetry : kClueSymmetries) names.push_back(symmetry.name);
  return names;
}

PuzzleRequest requestFrom(const Arguments& arguments) {
  arguments.refuseTogether("--blanks", {"--clues"});
  PuzzleRequest request{
      .clues = arguments.range("--clues", 0, kCellCount),
      .symmetry = kClueSymmetries[arguments.choice("--symmetry", symmetryNames()).value_or(0)],
      .firstDigit = firstDigitFrom(arguments)};
  if (const std::optional<Range> blanks = arguments.range("--blanks", 0, kCellCount)) {
    request.clues = {kCellCount - blanks->most, kCellCount - blanks->least};
    request.classroom = true;
    request.unique = arguments.has("--unique");
  }
  return request;
}

ExitCode runGenerate(const Arguments& arguments) {
  const std::uint64_t count = parseCount("N", arguments.operands.front(), 1, RandomGrids::kCapacity);
  PuzzleRequest request = requestFrom(arguments);
  BatchCommand command(arguments, "killer");
  request.seed = command.useSeed();
  const RuleSet& rules = command.request.options.rules;

  if (std::ranges::count(arguments.list("--rules"), "killer") != 0) {
    for (const char* option : {"--clues", "--blanks", "--symmetry", "--difficulty", "--requires"}) {
      if (arguments.has(option))
        throw Error("{} cannot be combined with the rule killer, whose puzzles have no givens and no rating",
                    option);
    }
    GenerateJob job({.makesRules = true});
    return command.runOnIndexes(job, count, killerProducer(request.seed, request.firstDigit, rules));
  }

  const std::optional<DifficultyGoal> goal = difficultyFrom(arguments);
  if (goal && !request.unique) throw Error("only puzzles with one solution have a difficulty; add --unique");
  if (goal && goal->inquiry().ceiling > command.request.options.maxRating)
    throw Error("--max-rating is too low to tell which puzzles have that difficulty");
  GenerateJob job;
  return command.runOnIndexes(job, count, puzzleProducer(request, rules, goal));
}

}  // namespace

Command generateCommand() {
  return {"generate",
          "Write N distinct puzzles with one solution; minimal unless an option says otherwise",
          Command::Operands::Count,
          Options{{"--clues", "A-B", "the number of givens"},
                  {"--symmetry", "S", fmt::format("of the givens: {}", fmt::join(symmetryNames(), ", "))},
                  {"--blanks", "A-B",
                   "classroom puzzles with that many blanks, two or more in every box; they may have several "
                   "solutions"},
                  {"--unique", "", "with --blanks: exactly one solution"},
                  firstDigitOption(),
                  rulesOption(true)} +
              difficultyOptions() + outputOptions(),
          {"sudoku generate 1e5 --seed 7 --fields puzzle,solution -o set.csv",
           "sudoku generate 10 --clues 28-32 --symmetry rotate180 --to pretty"},
          runGenerate};
}

}  // namespace sudoku
