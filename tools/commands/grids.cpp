#include "engine/generator/grids/template_grids.hpp"
#include "pipeline/jobs/producers.hpp"
#include "pipeline/support/error.hpp"
#include "tools/commands/commands.hpp"

namespace sudoku {
namespace {

void planGrids(const Arguments& arguments, Plan& plan) {
  const bool usesTemplate =
      arguments.choice("--method", std::to_array<std::string_view>({"random", "template"})) == 1U;
  plan.countRecords(usesTemplate ? TemplateGrids::kCapacity : RandomGrids::kCapacity);
  const Notation notation = notationToMake(arguments, {"--rules"});
  const std::optional<Digit> firstDigit = firstDigitFrom(arguments, notation.shape());
  if (usesTemplate && !notation.isClassic()) throw Error("--method template is only for 9x9");
  if (usesTemplate) arguments.refuseTogether("--method", {"--rules"});
  plan.shape = notation.shape();
  plan.produce = usesTemplate ? templateGridProducer(plan.useSeed(), firstDigit)
                              : randomGridProducer(plan.useSeed(), firstDigit, plan.run.options.rules,
                                                   notation, plan.end);
  plan.job = {{.makesGrids = true}};
}

}  // namespace

Command gridsCommand() {
  return {"grids",
          "Write N distinct complete grids",
          {{"--method", "M",
            "random (default) makes every grid equally likely; template is faster, and only swaps the "
            "digits, rows and columns of one grid"},
           firstDigitOption(),
           rulesOption()},
          {"sudoku grids 1e6 --seed 7 -o grids.txt", "sudoku grids 3 --first-digit 5 --to pretty"},
          planGrids,
          Command::Operands::Count};
}

}  // namespace sudoku
