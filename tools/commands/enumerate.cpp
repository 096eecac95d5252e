#include "pipeline/jobs/jobs.hpp"
#include "tools/commands/commands.hpp"

namespace sudoku {

Command enumerateCommand() {
  return {"enumerate",
          "Write every solution of each puzzle",
          {{"--limit", "N", "write at most N solutions of each puzzle (default: 1e6; 0 for no limit)"}},
          {"sudoku enumerate puzzles.txt",
           "sudoku enumerate puzzles.txt --limit 100 --fields puzzle,solution -o all.csv"},
          [](const Arguments& arguments, Plan& plan) {
            plan.job = enumerateJob(limitFrom(arguments, 1'000'000));
          }};
}

}  // namespace sudoku
