#pragma once

#include <atomic>
#include <mutex>
#include <set>
#include <thread>

#include "pipeline/run/observer.hpp"
#include "pipeline/support/stopwatch.hpp"
#include "tools/options/arguments.hpp"

namespace sudoku {

/// Writes one line to standard error, made printable.
void printMessage(std::string_view message);

/// Unless `--quiet` is given, or standard error is no terminal.
bool showsProgress(const Arguments& arguments);

/// Tells the user, on standard error, what went wrong where, and how far the run is.
class Console : public Observer {
 public:
  /// Progress is for a terminal. It has a thread of its own, so it moves however long a record takes.
  /// `notice` is shown once the run has lasted a second.
  explicit Console(bool showsProgress, bool writesToTerminal = false, std::string notice = {});
  ~Console() override { endProgress(); }

  void report(const Diagnostic& diagnostic) override;
  void takeOver(std::uint64_t records, double share) override;
  void beforeWriting() override;
  void advance(std::uint64_t records, double share) override;

  /// Says how many failures were not shown.
  void finish(std::uint64_t failed) override;

 private:
  void showProgressUntil(const std::stop_token& stop);
  std::string describeProgress() const;
  void eraseProgress();
  void endProgress();

  std::set<std::string> warnings_;
  std::uint64_t failuresShown_ = 0;
  std::atomic<std::uint64_t> records_ = 0;
  std::atomic<double> share_ = 0;
  Stopwatch sinceStart_;
  bool showsProgress_;
  std::string notice_;

  /// Guards the terminal, and what follows.
  std::mutex mutex_;
  std::uint64_t recordsTakenOver_ = 0;
  double shareTakenOver_ = 0;
  bool isProgressVisible_ = false;
  bool writesToTerminal_;
  bool hasJustWritten_ = false;
  std::jthread ticker_;
};

}  // namespace sudoku
