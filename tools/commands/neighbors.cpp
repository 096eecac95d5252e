#include "engine/generator/neighbors.hpp"
#include "pipeline/jobs/neighbors_job.hpp"
#include "tools/commands/commands.hpp"

namespace sudoku {

Command neighborsCommand() {
  return {"neighbors",
          "Write each puzzle with one solution that has some givens in place of the record's",
          {{"--remove", "A", "the givens that it lacks (default: 1; up to 2)"},
           {"--add", "B", "the new ones that it has (default: 1; up to 2)"}},
          {"sudoku neighbors puzzles.txt --remove 2 --to none",
           "sudoku neighbors puzzles.txt | sudoku dedupe --against puzzles.txt | sudoku filter --depth 2"},
          [](const Arguments& arguments, Plan& plan) {
            const auto countOf = [&](const char* option) {
              return static_cast<int>(arguments.count(option, 0, kMostExchanged).value_or(1));
            };
            plan.job = std::make_unique<NeighborsJob>(countOf("--remove"), countOf("--add"));
          }};
}

}  // namespace sudoku
