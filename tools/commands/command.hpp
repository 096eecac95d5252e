#pragma once

#include "tools/options/run_options.hpp"

namespace sudoku {

/// What a batch command makes of its options. The program carries it out on files, and the Python module on
/// arrays.
struct Plan {
  /// With the options that all batch commands have.
  explicit Plan(const Arguments& given) : arguments(given), run(fileRunFrom(given)) {}

  const Arguments& arguments;
  FileRun run;
  Job job;
  /// Runs that come first, of which only the problems are shown, and their job.
  std::optional<Job> jobBefore;
  std::vector<FileRun> before;
  /// Set if anything is random.
  std::optional<std::uint64_t> seed;
  std::vector<std::string> warnings;
  /// What a stopped run of the same command has done, if this one goes on from there.
  const Checkpoint* stopped = nullptr;

  // For a command without input: it makes the records from `first` to before `end` of a series.
  Producer produce;
  Shape shape;
  std::uint64_t first = 0;
  std::uint64_t end = 0;

  std::uint64_t useSeed() {
    if (!seed) seed = stopped != nullptr && stopped->seed ? *stopped->seed : seedFrom(arguments);
    return *seed;
  }
  /// Sets `first` and `end`, for a series of at most that many records.
  void countRecords(std::uint64_t longest) {
    first = arguments.count("--first", 0, longest).value_or(0);
    end = first + (arguments.isFromPython ? parseCount("n", arguments.operands.at(0), 0, longest - first)
                                          : parseCount("N", arguments.operands.at(0), 1, longest));
  }
};

enum class ExitCode { Success = 0, RecordsFailed = 1, CannotRun = 2 };

/// A command as data, from which the parser, the help, the manual page, the completion and Python's calls are
/// all made.
struct Command {
  enum class Operands { Inputs, OptionalInputs, Count, CountAndInputs };

  std::string name;
  std::string summary;
  /// The table of batch commands adds those that they all have.
  Options options;
  std::vector<std::string> examples;
  /// Null for a command that only the program has, and that has `run` instead.
  void (*plan)(const Arguments&, Plan&);
  Operands operands = Operands::Inputs;
  ExitCode (*run)(const Arguments&) = nullptr;
  /// Its heading in the help; the table gives it.
  std::string group = {};
  /// Only such a command can go on after it has been stopped.
  bool writesAsItGoes = true;
};

}  // namespace sudoku
