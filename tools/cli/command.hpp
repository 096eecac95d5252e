#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "tools/options/arguments.hpp"

namespace sudoku {

enum class ExitCode { Success = 0, RecordsFailed = 1, CannotRun = 2 };

/// A command as data, from which the parser, the help, the manual page and the completion are all made.
struct Command {
  enum class Operands { Inputs, OptionalInputs, Count };

  std::string name;
  std::string summary;
  Operands operands;
  Options options;
  std::vector<std::string> examples;
  ExitCode (*run)(const Arguments&);
  /// Its heading in the help; the table of all commands gives it.
  std::string group = {};
};

}  // namespace sudoku
