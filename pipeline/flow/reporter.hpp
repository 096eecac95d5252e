#pragma once

#include <chrono>
#include <set>
#include <string>

#include "pipeline/flow/chunk.hpp"

namespace sudoku {

/// Tells the user, on standard error, what went wrong where, and how far the run is. It sees the chunks in
/// order, and so is the one place that knows line numbers.
class Reporter {
 public:
  explicit Reporter(bool showsProgress) : showsProgress_(showsProgress) {}
  ~Reporter() { eraseProgress(); }
  Reporter(const Reporter&) = delete;
  Reporter& operator=(const Reporter&) = delete;

  /// Throws the error that the chunk carries, if any, with its place.
  void take(const Chunk& chunk);
  /// Says how many problems were not shown.
  void finish();

  /// Before anything else is written to the terminal.
  void eraseProgress();

  const Tally& total() const { return total_; }
  /// Whether no record failed, and none that an input promised is missing.
  bool allSucceeded() const { return total_.failed == 0 && !missesRecords_; }

  static constexpr std::size_t kMostProblemsShown = 20;

 private:
  using Clock = std::chrono::steady_clock;

  std::string locate(const Chunk& chunk, Place place) const;
  void say(const std::string& message);
  void warn(const std::string& message);
  void endInput(const Input& input);
  void showProgress(std::optional<double> share);

  Tally total_;
  std::size_t problemsShown_ = 0;
  std::set<std::string> warnings_;
  bool missesRecords_ = false;

  // Of the current input.
  std::uint64_t lines_ = 0;
  std::uint64_t records_ = 0;
  bool noteShown_ = false;

  bool showsProgress_;
  bool progressVisible_ = false;
  Clock::time_point start_ = Clock::now();
  Clock::time_point lastProgress_ = start_;
};

}  // namespace sudoku
