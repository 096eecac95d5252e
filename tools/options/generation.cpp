#include "tools/options/generation.hpp"

#include "engine/generator/grids/template_grids.hpp"
#include "pipeline/jobs/producers.hpp"
#include "pipeline/support/error.hpp"
#include "tools/options/puzzle_options.hpp"
#include "tools/options/run_options.hpp"

namespace sudoku {
namespace {

bool usesTemplate(const Arguments& arguments) {
  return arguments.choice("--method", std::to_array<std::string_view>({"random", "template"})) == 1U;
}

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

}  // namespace

std::uint64_t longestSeries(const Arguments& arguments) {
  return usesTemplate(arguments) ? TemplateGrids::kCapacity : RandomGrids::kCapacity;
}

Generation puzzlesFrom(const Arguments& arguments, const RuleSet& rules, std::uint64_t seed,
                       std::uint64_t end) {
  const Notation notation =
      notationToMake(arguments, {"--blanks", "--difficulty", "--requires", "--depth", "--rules"});
  PuzzleRequest request = requestFrom(arguments, notation.shape());
  request.seed = seed;
  const DrawnRules drawn(rules, arguments.list("--rules"));
  for (const char* option :
       {"--clues", "--blanks", "--symmetry", "--difficulty", "--requires", "--depth", "--spread"}) {
    if (arguments.has(option) && drawn.leavesNoGivens())
      throw Error("{} cannot be combined with the rule killer, whose puzzles have no givens and no rating",
                  option);
  }
  if (request.goal.asksAnything() && !request.unique)
    throw Error("only puzzles with one solution have a difficulty; add --unique");
  if (request.spread && !request.clues) throw Error("--spread needs a range, such as --clues 17-34");
  return {
      notation.isClassic() ? puzzleProducer(request, drawn) : shapedPuzzleProducer(notation, request, end),
      {.makesRules = drawn.drawsMarks()},
      notation};
}

Generation gridsFrom(const Arguments& arguments, const RuleSet& rules, std::uint64_t seed,
                     std::uint64_t end) {
  const Notation notation = notationToMake(arguments, {"--rules"});
  const std::optional<Digit> firstDigit = firstDigitFrom(arguments, notation.shape());
  Generation generation{{}, {.makesGrids = true}, notation};
  if (usesTemplate(arguments)) {
    if (!notation.isClassic()) throw Error("--method template is only for 9x9");
    arguments.refuseTogether("--method", {"--rules"});
    generation.produce = templateGridProducer(seed, firstDigit);
  } else {
    generation.produce = notation.isClassic() ? randomGridProducer(seed, firstDigit, rules)
                                              : shapedGridProducer(notation, seed, firstDigit, end);
  }
  return generation;
}

}  // namespace sudoku
