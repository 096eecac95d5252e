#include "engine/generator/grids/template_grids.hpp"
#include "pipeline/jobs/producers.hpp"
#include "pipeline/support/error.hpp"
#include "tools/cli/batch_command.hpp"
#include "tools/commands/commands.hpp"

namespace sudoku {
namespace {

ExitCode runGrids(const Arguments& arguments) {
  const bool fromTemplate =
      arguments.choice("--method", std::to_array<std::string_view>({"random", "template"})) == 1U;
  const std::uint64_t count = parseCount("N", arguments.operands.front(), 1,
                                         fromTemplate ? TemplateGrids::kCapacity : RandomGrids::kCapacity);
  const Notation notation = notationToMake(arguments, {"--rules"});
  if (fromTemplate && !notation.isClassic()) throw Error("--method template is only for 9x9");
  const std::optional<Digit> firstDigit = firstDigitFrom(arguments, notation.shape());
  if (fromTemplate) arguments.refuseTogether("--method", {"--rules"});

  BatchCommand command(arguments);
  const std::uint64_t seed = command.useSeed();
  Job job({.makesGrids = true});
  return command.runOnIndexes(job, count,
                              !notation.isClassic() ? shapedGridProducer(notation, seed, firstDigit, count)
                              : fromTemplate
                                  ? templateGridProducer(seed, firstDigit)
                                  : randomGridProducer(seed, firstDigit, command.request.options.rules));
}

}  // namespace

Command gridsCommand() {
  return {"grids",
          "Write N distinct complete grids",
          Command::Operands::Count,
          Options{{"--method", "M", "random (default): exactly uniform; template: disguises of one grid"},
                  firstDigitOption(),
                  rulesOption()} +
              shapeOptions() + outputOptions(),
          {"sudoku grids 1e6 --seed 7 -o grids.txt", "sudoku grids 3 --first-digit 5 --to pretty"},
          runGrids};
}

}  // namespace sudoku
