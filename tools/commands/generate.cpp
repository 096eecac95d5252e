#include "pipeline/files/patterns.hpp"
#include "pipeline/jobs/producers.hpp"
#include "pipeline/support/error.hpp"
#include "tools/commands/commands.hpp"
#include "tools/options/puzzle_options.hpp"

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

void planPuzzles(const Arguments& arguments, Plan& plan) {
  plan.countRecords(RandomGrids::kCapacity);
  const Notation notation = notationToMake(arguments, {"--blanks", "--rules", "--pattern"});
  PuzzleRequest request = requestFrom(arguments, notation.shape());
  request.seed = plan.useSeed();
  request.isWithinReach = plan.stopped != nullptr && plan.stopped->bookmark.tally.records > 0;
  const DrawnRules drawn(plan.run.options.rules, arguments.list("--rules"));
  for (const char* option : {"--clues", "--blanks", "--symmetry", "--spread"}) {
    if (arguments.has(option) && drawn.leavesNoGivens())
      throw Error("{} cannot be combined with the rule killer, whose puzzles have no givens",
                  markOptions(option));
  }
  arguments.refuseTogether("--pattern", {"--clues", "--blanks", "--symmetry", "--spread"});
  if (const std::optional<std::string> pattern = arguments.text("--pattern"))
    request.patterns = readPatterns(*pattern, !plan.run.options.rules.isClassic());
  if (request.goal.asksAnything() && !request.unique)
    throw Error("only puzzles with one solution have a difficulty; add --unique");
  if (request.spread && !request.clues) throw Error("--spread needs a range, such as --clues 17-34");
  plan.shape = notation.shape();
  plan.produce = puzzleProducer(request, drawn, notation, plan.end);
  plan.job = {{.makesRules = drawn.drawsMarks()}};
}

}  // namespace

Command generateCommand() {
  return {
      "generate",
      "Write N distinct puzzles, each with one solution",
      Options{{"--clues", "A-B", "give each puzzle A to B givens (default: remove givens until none can go)"},
              {"--spread", "", "with --clues or --blanks: make every number in the range equally common"},
              symmetryOption(),
              {"--pattern", "CELLS|FILE",
               "put the givens in exactly these cells. A pattern has 81 characters: x for a given and . for "
               "a blank. The patterns of a FILE are used in turn"},
              {"--blanks", "A-B",
               "make classroom puzzles with A to B blanks, two or more in every box; they may have several "
               "solutions"},
              {"--unique", "", "with --blanks: make only puzzles with one solution"},
              depthOption(),
              {"--max-seconds", "S",
               "give up if the search for the first puzzle takes S seconds (default: 45). Later puzzles may "
               "take 30 times as long"},
              firstDigitOption(),
              rulesOption(true)} +
          difficultyOptions(),
      {"sudoku generate 1e5 --seed 7 --fields puzzle,solution -o set.csv",
       "sudoku generate 10 --clues 28-32 --symmetry rotate180 --to pretty",
       "sudoku generate 30 --clues 20-34 --spread --fields puzzle,clues",
       "sudoku generate 100 --shape 6x6 --clues 14",
       "sudoku generate 10 --rules killer --difficulty easy --to jsonl"},
      planPuzzles,
      Command::Operands::Count};
}

}  // namespace sudoku
