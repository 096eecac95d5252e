#include "engine/generator/neighbors.hpp"
#include "pipeline/jobs/jobs.hpp"
#include "tools/commands/commands.hpp"

namespace sudoku {

Command neighborsCommand() {
  return {"neighbors",
          "Swap a few givens of each puzzle for new ones, and write all results with one solution",
          {{"--remove", "A", "remove A givens, in every possible way (0 to 2; default: 1)"},
           {"--add", "B", "add B new givens, in every possible way (0 to 2; default: 1)"},
           {"--keep-pattern", "",
            "put the new givens into the cells of the removed ones, so that only digits change"}},
          {"sudoku neighbors puzzles.txt --remove 2 --to none",
           "sudoku neighbors puzzles.txt | sudoku dedupe --against puzzles.txt | sudoku filter --depth 2"},
          [](const Arguments& arguments, Plan& plan) {
            const bool keepsPattern = arguments.has("--keep-pattern");
            const auto removed = arguments.count("--remove", 0, kMostExchanged);
            const auto added = arguments.count("--add", 0, kMostExchanged);
            if (keepsPattern && removed && added && removed != added)
              throw Error("with --keep-pattern, --add and --remove must be the same");
            const std::uint64_t usual = keepsPattern ? removed.value_or(added.value_or(1)) : 1;
            plan.job = neighborsJob(static_cast<int>(removed.value_or(usual)),
                                    static_cast<int>(added.value_or(usual)), keepsPattern);
          }};
}

}  // namespace sudoku
