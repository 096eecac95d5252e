#include "tools/cli/console.hpp"

#include <unistd.h>

#include <condition_variable>
#include <cstdio>
#include <utility>

#include "pipeline/support/error.hpp"
#include "pipeline/support/phrases.hpp"
#include "pipeline/support/text.hpp"

namespace sudoku {
namespace {

constexpr std::chrono::duration<double> kTick(0.2);

std::string asClock(double seconds) {
  return formatClock(static_cast<std::uint64_t>(std::min(seconds, 1e15)));
}

}  // namespace

void printMessage(std::string_view message) {
  const std::string line = printable(spellOptions(message, Spelling::Flags)) + '\n';
  std::fwrite(line.data(), 1, line.size(), stderr);
}

bool showsProgress(const Arguments& arguments) {
  return !arguments.has("--quiet") && isatty(STDERR_FILENO) != 0;
}

Console::Console(bool showsProgress, bool writesToTerminal, std::string notice)
    : showsProgress_(showsProgress), notice_(std::move(notice)), writesToTerminal_(writesToTerminal) {
  try {
    if (showsProgress || !notice_.empty())
      ticker_ = std::jthread([this](const std::stop_token& stop) { showProgressUntil(stop); });
  } catch (const std::system_error&) {
    // The run goes on without, as it does without further workers.
    showsProgress_ = false;
  }
}

void Console::takeOver(std::uint64_t records, double share) {
  const std::scoped_lock lock(mutex_);
  recordsTakenOver_ = records;
  shareTakenOver_ = share;
}

void Console::report(const Diagnostic& diagnostic) {
  std::string start = diagnostic.location + ": ";
  switch (diagnostic.kind) {
    case Diagnostic::Kind::Failure: ++failuresShown_; break;
    case Diagnostic::Kind::Note: start += "note: "; break;
    case Diagnostic::Kind::Unused:
    case Diagnostic::Kind::Warning:
      if (warnings_.size() >= kMostWarnings || !warnings_.insert(diagnostic.message).second) return;
      start = "sudoku: warning: ";
  }
  const std::scoped_lock lock(mutex_);
  eraseProgress();
  printMessage(start + diagnostic.message);
}

void Console::beforeWriting() {
  if (!writesToTerminal_) return;
  const std::scoped_lock lock(mutex_);
  eraseProgress();
  hasJustWritten_ = true;
}

void Console::advance(std::uint64_t records, double share) {
  if (!showsProgress_) return;
  records_ += records;
  share_ += share;
}

void Console::finish(std::uint64_t failed) {
  endProgress();
  if (failed > failuresShown_)
    printMessage(fmt::format("... and {} more failed records", withCommas(failed - failuresShown_)));
}

void Console::showProgressUntil(const std::stop_token& stop) {
  std::condition_variable_any never;
  std::unique_lock lock(mutex_);
  while (!never.wait_for(lock, stop, kTick, [&] { return stop.stop_requested(); })) {
    if (!notice_.empty() && sinceStart_.seconds() > 0.9) {
      eraseProgress();
      printMessage(std::exchange(notice_, {}));
    }
    // Results that flow show progress by themselves, and the line would land in the middle of them.
    if (std::exchange(hasJustWritten_, false) || !showsProgress_) continue;
    std::fputs(fmt::format("\r{}\x1b[K", describeProgress()).c_str(), stderr);
    isProgressVisible_ = true;
  }
}

std::string Console::describeProgress() const {
  const double seconds = sinceStart_.seconds();
  const std::uint64_t records = records_;
  const double rate = static_cast<double>(records) / seconds;
  std::string line = fmt::format("{}  {} done", asClock(seconds), withCommas(recordsTakenOver_ + records));
  if (recordsTakenOver_ > 0) line += fmt::format(" ({} by the stopped run)", withCommas(recordsTakenOver_));
  if (records > 0) line += fmt::format(", {} a second", describeRate(rate));
  if (const double share = std::min(share_.load(), 1 - shareTakenOver_); share > 0)
    line += fmt::format(", {:.0f}%, {} left", 100 * (shareTakenOver_ + share),
                        asClock(seconds * (1 - shareTakenOver_ - share) / share + 1));
  return line;
}

void Console::eraseProgress() {
  if (std::exchange(isProgressVisible_, false)) std::fputs("\r\x1b[K", stderr);
}

void Console::endProgress() {
  ticker_ = {};
  eraseProgress();
}

}  // namespace sudoku
