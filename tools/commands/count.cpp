#include "pipeline/jobs/jobs.hpp"
#include "tools/commands/commands.hpp"

namespace sudoku {

Command countCommand() {
  return {"count",
          "Count the solutions of each puzzle, up to a limit",
          {{"--limit", "N", "stop counting at N solutions (default: 2; 0 for no limit)"}},
          {"sudoku count puzzles.txt", "sudoku count puzzles.txt --limit 1e6 --fields puzzle,count"},
          [](const Arguments& arguments, Plan& plan) { plan.job = countJob(limitFrom(arguments, 2)); }};
}

}  // namespace sudoku
