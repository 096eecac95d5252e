#include "tools/commands/commands.hpp"

namespace sudoku {

std::vector<Command> batchCommands() {
  const Options making = shapeOptions() + batchOptions();
  const Options reading = inputOptions() + batchOptions();
  std::vector<Command> all;
  const auto add = [&](const char* group, std::initializer_list<Command (*)()> commands) {
    for (const auto define : commands) {
      Command& command = all.emplace_back(define());
      command.options =
          std::move(command.options) + (command.operands == Command::Operands::Count ? making : reading);
      command.group = group;
      command.writesAsItGoes = define != sortCommand && define != shuffleCommand && define != sampleCommand &&
                               define != statsCommand;
    }
  };
  add("Solve", {solveCommand, countCommand, enumerateCommand, checkCommand, rateCommand, explainCommand});
  add("Generate",
      {generateCommand, gridsCommand, minimizeCommand, revealCommand, neighborsCommand, augmentCommand});
  add("Tidy a data set", {convertCommand, filterCommand, dedupeCommand, sortCommand, shuffleCommand,
                          sampleCommand, statsCommand});
  return all;
}

}  // namespace sudoku
