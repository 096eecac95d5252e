#pragma once

#include <optional>

#include "pipeline/files/bytes/output_file.hpp"
#include "pipeline/files/file_run.hpp"
#include "pipeline/run/cores.hpp"
#include "tools/cli/command.hpp"

namespace sudoku {

inline constexpr std::uint64_t kMostThreads = 1024;

Options shapeOptions();
/// The options that say how to read.
Options inputOptions();
/// Those of every batch command.
Options outputOptions();
Option maxGuessesOption();
Option rulesOption(bool drawsMarks = false);
Option threadsOption();
Option firstDigitOption();

/// Throws `Error` if one of `options` would write over an input, or over the file of another option.
void refuseSharedFiles(const Arguments& arguments, std::initializer_list<std::string_view> options);
/// The same for the files that `others` name.
void refuseToOverwrite(const Arguments& arguments, std::string_view option,
                       std::initializer_list<std::string_view> others);

unsigned threadsFrom(const Arguments& arguments);
std::uint64_t maxGuessesFrom(const Arguments& arguments);
NotationWish notationWishFrom(const Arguments& arguments);
/// For a command without input. Throws `Error` for another shape with one of the options in `onlyClassic`.
Notation notationToMake(const Arguments& arguments, std::initializer_list<std::string_view> onlyClassic);
ReadOptions readOptionsFrom(const Arguments& arguments);
std::optional<Digit> firstDigitFrom(const Arguments& arguments, Shape shape);
/// `--rules`, passing over those that draw marks, if the command does that.
RuleSet rulesFrom(const Arguments& arguments, bool drawsMarks = false);
/// `--seed`, or one drawn from the system.
std::uint64_t seedFrom(const Arguments& arguments);

/// `--threads`, `--rules` and `--max-guesses`.
RunOptions runOptionsFrom(const Arguments& arguments, bool drawsMarks = false);
bool showsProgress(const Arguments& arguments);

/// What batch commands share: the options above going in, and the summary and exit code coming out.
class BatchCommand {
 public:
  explicit BatchCommand(const Arguments& arguments, bool drawsMarks = false);

  FileRun request;

  /// Also shows it in the summary.
  std::uint64_t useSeed();

  ExitCode runOnInputs(Job& job);
  ExitCode runOnIndexes(Job& job, std::uint64_t count, const Producer& produce);
  /// A run before the command's own, of which only the problems are shown. Returns whether there were none.
  bool runAhead(Job& job, const FileRun& other) const;

 private:
  RunResult observe(FileRun observed, const std::function<RunResult(const FileRun&)>& perform) const;
  ExitCode report(const Job& job, const RunResult& result);

  const Arguments& arguments_;
  std::optional<std::uint64_t> seed_;
  /// Opened first, so that a bad path does not come to light after hours of work.
  std::optional<OutputFile> stats_;
};

}  // namespace sudoku
