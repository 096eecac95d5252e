#pragma once

#include <optional>

#include "pipeline/files/bytes/output_file.hpp"
#include "tools/cli/command.hpp"
#include "tools/options/generation.hpp"
#include "tools/options/run_options.hpp"

namespace sudoku {

/// "1,234", or for a slow job "0.33".
std::string describeRate(double rate);

/// What batch commands share: the options going in, and the summary and exit code coming out.
class BatchCommand {
 public:
  explicit BatchCommand(const Arguments& arguments, bool drawsMarks = false);

  FileRun request;

  /// Also shows it in the summary.
  std::uint64_t useSeed();

  ExitCode runOnInputs(Job& job);
  /// As many records as the operand says.
  ExitCode generate(decltype(puzzlesFrom)* plan);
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
