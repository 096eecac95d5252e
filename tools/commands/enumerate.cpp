#include "pipeline/jobs/enumerate_job.hpp"
#include "tools/cli/batch_command.hpp"
#include "tools/commands/commands.hpp"

namespace sudoku {

Command enumerateCommand() {
  return {"enumerate",
          "Write every solution of each puzzle",
          Command::Operands::Inputs,
          Options{{"--limit", "N", "at most N for each puzzle (default: 1e6; 0 for no limit)"}} +
              inputOptions() + outputOptions(),
          {"sudoku enumerate puzzles.txt",
           "sudoku enumerate puzzles.txt --limit 100 --fields puzzle,solution -o all.csv"},
          [](const Arguments& arguments) {
            const std::uint64_t limit = arguments.count("--limit", 0, kNoLimit).value_or(1'000'000);
            EnumerateJob job(limit == 0 ? kNoLimit : limit);
            return BatchCommand(arguments).runOnInputs(job);
          }};
}

}  // namespace sudoku
