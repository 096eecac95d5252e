#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "tools/cli/arguments.hpp"

namespace sudoku {

enum class ExitCode { Success = 0, RecordsFailed = 1, CannotRun = 2 };

struct Option {
  /// "--seed", or "-o,--output".
  std::string names;
  /// Empty for a flag.
  std::string value;
  std::string help;

  std::string longName() const { return names.substr(names.rfind(',') + 1); }
};

using Options = std::vector<Option>;

inline Options operator+(Options first, const Options& second) {
  first.insert(first.end(), second.begin(), second.end());
  return first;
}

/// A command as data, from which the parser, the help, the manual page and the completion are all made.
struct Command {
  enum class Operands { Inputs, OptionalInputs, Count };

  std::string name;
  std::string summary;
  Operands operands;
  Options options;
  std::vector<std::string> examples;
  ExitCode (*run)(const Arguments&);
};

std::span<const Command> allCommands();

}  // namespace sudoku
