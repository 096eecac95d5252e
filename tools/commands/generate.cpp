#include <algorithm>

#include "pipeline/jobs/generate_job.hpp"
#include "pipeline/jobs/producers.hpp"
#include "pipeline/support/error.hpp"
#include "tools/cli/batch_command.hpp"
#include "tools/cli/puzzle_options.hpp"
#include "tools/commands/commands.hpp"

namespace sudoku {
namespace {

PuzzleRequest requestFrom(const Arguments& arguments, Shape shape) {
  arguments.refuseTogether("--blanks", {"--clues"});
  PuzzleRequest request{.clues = arguments.range("--clues", 0, shape.cellCount()),
                        .spread = arguments.has("--spread"),
                        .symmetry = symmetryFrom(arguments),
                        .firstDigit = firstDigitFrom(arguments, shape),
                        .goal = goalFrom(arguments)};
  if (const auto seconds = arguments.count("--max-seconds", 1, 1'000'000'000))
    request.mostSeconds = static_cast<double>(*seconds);
  if (const std::optional<Range> blanks = arguments.range("--blanks", 0, kCellCount)) {
    request.clues = {kCellCount - blanks->most, kCellCount - blanks->least};
    request.classroom = true;
    request.unique = arguments.has("--unique");
  }
  return request;
}

ExitCode runGenerate(const Arguments& arguments) {
  const std::uint64_t count = parseCount("N", arguments.operands.front(), 1, RandomGrids::kCapacity);
  const Notation notation =
      notationToMake(arguments, {"--blanks", "--difficulty", "--requires", "--depth", "--rules"});
  PuzzleRequest request = requestFrom(arguments, notation.shape());
  BatchCommand command(arguments, true);
  request.seed = command.useSeed();
  const DrawnRules rules(command.request.options.rules, arguments.list("--rules"));

  for (const char* option :
       {"--clues", "--blanks", "--symmetry", "--difficulty", "--requires", "--depth", "--spread"}) {
    if (arguments.has(option) && rules.leavesNoGivens())
      throw Error("{} cannot be combined with the rule killer, whose puzzles have no givens and no rating",
                  option);
  }
  if (request.goal.asksAnything() && !request.unique)
    throw Error("only puzzles with one solution have a difficulty; add --unique");
  if (request.spread && !request.clues) throw Error("--spread needs a range, such as --clues 17-34");
  GenerateJob job({.makesRules = rules.drawsMarks()});
  return command.runOnIndexes(
      job, count,
      notation.isClassic() ? puzzleProducer(request, rules) : shapedPuzzleProducer(notation, request, count));
}

}  // namespace

Command generateCommand() {
  return {"generate",
          "Write N distinct puzzles with one solution; minimal unless an option says otherwise",
          Command::Operands::Count,
          Options{{"--clues", "A-B", "the number of givens"},
                  {"--spread", "", "every number of givens in the range comes equally often"},
                  symmetryOption(),
                  {"--blanks", "A-B",
                   "classroom puzzles with that many blanks, two or more in every box; they may have several "
                   "solutions"},
                  {"--unique", "", "with --blanks: exactly one solution"},
                  depthOption(),
                  {"--max-seconds", "S", "give up if one core finds no puzzle in S seconds (default: 45)"},
                  firstDigitOption(),
                  rulesOption(true)} +
              shapeOptions() + difficultyOptions() + outputOptions(),
          {"sudoku generate 1e5 --seed 7 --fields puzzle,solution -o set.csv",
           "sudoku generate 10 --clues 28-32 --symmetry rotate180 --to pretty",
           "sudoku generate 30 --clues 20-34 --spread --fields puzzle,clues",
           "sudoku generate 100 --shape 6x6 --clues 14"},
          runGenerate};
}

}  // namespace sudoku
