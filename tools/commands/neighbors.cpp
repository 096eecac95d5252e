#include "engine/generator/neighbors.hpp"
#include "pipeline/jobs/neighbors_job.hpp"
#include "tools/commands/commands.hpp"

namespace sudoku {

Command neighborsCommand() {
  return {
      "neighbors",
      "Write each puzzle with one solution that has some givens in place of the record's",
      {{"--remove", "A", "the givens that it lacks (default: 1; up to 2)"},
       {"--add", "B", "the new ones that it has (default: 1; up to 2)"},
       {"--keep-pattern", "", "the new givens stand in the cells of the removed ones, and so are as many"}},
      {"sudoku neighbors puzzles.txt --remove 2 --to none",
       "sudoku neighbors puzzles.txt | sudoku dedupe --against puzzles.txt | sudoku filter --depth 2"},
      [](const Arguments& arguments, Plan& plan) {
        const bool keepsPattern = arguments.has("--keep-pattern");
        const auto removed = arguments.count("--remove", 0, kMostExchanged);
        const auto added = arguments.count("--add", 0, kMostExchanged);
        if (keepsPattern && removed && added && removed != added)
          throw Error("with --keep-pattern, --add and --remove must be the same");
        const std::uint64_t usual = keepsPattern ? removed.value_or(added.value_or(1)) : 1;
        plan.job = std::make_unique<NeighborsJob>(static_cast<int>(removed.value_or(usual)),
                                                  static_cast<int>(added.value_or(usual)), keepsPattern);
      }};
}

}  // namespace sudoku
