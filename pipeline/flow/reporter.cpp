#include "pipeline/flow/reporter.hpp"

#include <algorithm>
#include <cstdio>
#include <utility>

#include "pipeline/flow/input.hpp"
#include "pipeline/io/error.hpp"

namespace sudoku {

void Reporter::take(const Chunk& chunk) {
  if (chunk.error) {
    eraseProgress();
    try {
      std::rethrow_exception(chunk.error);
    } catch (const RecordError& error) {
      throw Error("{}: {}", locate(chunk, error.place), error.what());
    }
  }

  if (chunk.input && !std::exchange(noteShown_, true) && !chunk.input->layout().note.empty()) {
    say(fmt::format("{}: note: {}", chunk.input->name(), chunk.input->layout().note));
  }
  for (const std::string& warning : chunk.batch.warnings) warn(warning);
  for (const Problem& problem : chunk.batch.problems) {
    if (problemsShown_ == kMostProblemsShown) break;
    ++problemsShown_;
    say(fmt::format("{}: {}", locate(chunk, problem.place), problem.message));
  }

  total_.add(chunk.tally);
  lines_ += chunk.batch.lineCount;
  records_ += chunk.tally.records;
  if (chunk.endsInput) endInput(*chunk.input);
  if (showsProgress_) showProgress(chunk.progress);
}

std::string Reporter::locate(const Chunk& chunk, Place place) const {
  if (!chunk.input) return fmt::format("record {}", chunk.first + place.line + 1);
  const std::optional<std::uint64_t> firstLine = chunk.input->firstLine();
  if (!firstLine) return fmt::format("{}: byte {}", chunk.input->name(), chunk.first + place.offset);
  const Layout& layout = chunk.input->layout();
  std::string line = fmt::format("{}:{}", chunk.input->name(), *firstLine + lines_ + place.line);
  const bool isDocument = layout.format == Format::Jsonl && !layout.passThroughHeader;
  if (layout.format != Format::Npy && (!isDocument || chunk.error)) return line;

  // An array has no lines, and a JSON document may have only one.
  const auto before = std::ranges::count_if(chunk.batch.records, [&](const Record& record) {
    return record.place.offset < place.offset && !record.isExtraCopy;
  });
  return fmt::format("{}: record {}", isDocument ? line : chunk.input->name(), records_ + before + 1);
}

void Reporter::endInput(const Input& input) {
  const std::optional<std::uint64_t> promised = input.layout().promisedRecords;
  if (input.firstLine() && promised && promised != records_) {
    warn(fmt::format("{} promised {} puzzles on its first line, but holds {}", input.name(), *promised,
                     records_));
    missesRecords_ |= records_ < *promised;
  } else if (records_ == 0) {
    warn(fmt::format("no puzzles in {}{}", input.firstLine() ? "" : "this shard of ", input.name()));
  }
  lines_ = records_ = 0;
  noteShown_ = false;
}

void Reporter::finish() {
  eraseProgress();
  if (total_.failed > problemsShown_)
    say(fmt::format("... and {} more failed records", withCommas(total_.failed - problemsShown_)));
}

void Reporter::say(const std::string& message) {
  eraseProgress();
  printMessage(message);
}

void Reporter::warn(const std::string& message) {
  constexpr std::size_t kMostWarnings = 100;
  if (warnings_.size() < kMostWarnings && warnings_.insert(message).second)
    say("sudoku: warning: " + message);
}

void Reporter::showProgress(std::optional<double> share) {
  const Clock::time_point now = Clock::now();
  if (now - lastProgress_ < std::chrono::milliseconds(200)) return;
  lastProgress_ = now;

  const double seconds = std::chrono::duration<double>(now - start_).count();
  std::string line =
      fmt::format("\r{} done, {} a second", withCommas(total_.records),
                  withCommas(static_cast<std::uint64_t>(static_cast<double>(total_.records) / seconds)));
  if (share && *share > 0) {
    const auto left = static_cast<std::uint64_t>(seconds * (1 - *share) / *share) + 1;
    line += fmt::format(", {:.0f}%, {}:{:02} left", 100 * *share, left / 60, left % 60);
  }
  std::fputs((line + "\x1b[K").c_str(), stderr);
  progressVisible_ = true;
}

void Reporter::eraseProgress() {
  if (std::exchange(progressVisible_, false)) std::fputs("\r\x1b[K", stderr);
}

}  // namespace sudoku
