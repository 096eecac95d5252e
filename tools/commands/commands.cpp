#include "tools/commands/commands.hpp"

namespace sudoku {

std::span<const Command> allCommands() {
  static const std::vector<Command> kCommands = [] {
    std::vector<Command> all;
    const auto add = [&](const char* group, std::initializer_list<Command (*)()> commands) {
      for (const auto command : commands) all.emplace_back(command()).group = group;
    };
    add("Solve", {solveCommand, countCommand, enumerateCommand, checkCommand, rateCommand, explainCommand});
    add("Generate",
        {generateCommand, gridsCommand, minimizeCommand, revealCommand, neighborsCommand, augmentCommand});
    add("Tidy a data set", {convertCommand, filterCommand, dedupeCommand, statsCommand});
    add("Measure", {benchCommand});
    add("Print and play", {printCommand, playCommand});
    return all;
  }();
  return kCommands;
}

}  // namespace sudoku
