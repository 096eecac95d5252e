#include <unistd.h>

#include "pipeline/jobs/jobs.hpp"
#include "tools/commands/commands.hpp"

namespace sudoku {
namespace {

void planExplain(const Arguments& arguments, Plan& plan) {
  const Format format = OutputWish(plan.run.output, {}).format.value_or(Format::Line);
  const bool coloured =
      plan.run.output.path == "-" && isatty(STDOUT_FILENO) != 0 && !namesFields(format) && wantsColour();
  plan.job = explainJob(format == Format::Jsonl,
                        ExplanationStyle{arguments.has("--candidates"), coloured, arguments.has("--search")});
}

}  // namespace

Command explainCommand() {
  return {"explain",
          "Solve each puzzle step by step as a person would, with the reasons",
          {{"--candidates", "",
            "draw the grid with its candidates before each step; a terminal shows in colour those that the "
            "step uses"},
           {"--search", "", "solve as a textbook program would: by singles, guesses and backtracking"}},
          {"sudoku generate 1 --requires x-wing | sudoku explain --candidates",
           "sudoku explain puzzles.txt --to jsonl"},
          planExplain};
}

}  // namespace sudoku
