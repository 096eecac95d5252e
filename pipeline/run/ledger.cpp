#include "pipeline/run/ledger.hpp"

#include <span>

#include "pipeline/support/error.hpp"
#include "sudoku/grid.hpp"

namespace sudoku {

void Ledger::take(const Output& output) {
  if (output.origin != chunk_) enterChunk(output.origin);
  for (const std::string& warning : output.warnings)
    observer_.report({Diagnostic::Kind::Warning, "", warning});
  Tally tally = output.tally;
  std::span<const Output::Remark> failures = output.failures;
  if (openFailure_ && !failures.empty() && failures.front().index == 0) {
    failures = failures.subspan(1);
    --tally.failed;
  }
  if (openFailure_ && tally.records > 0) {
    --tally.statuses[static_cast<std::size_t>(output.firstStatus)];
    ++tally.statuses[static_cast<std::size_t>(*openFailure_)];
  }
  if (!openFailure_ || tally.records > 0) openFailure_ = output.openFailure;

  for (const Output::Remark& failure : failures) {
    if (failuresReported_++ >= kMostFailuresReported) break;
    observer_.report({Diagnostic::Kind::Failure, locate(failure.place, failure.index), failure.message,
                      total_.records + failure.index + 1});
  }
  for (const Output::Remark& note : output.notes) {
    if (notesReported_++ < kMostFailuresReported)
      observer_.report({Diagnostic::Kind::Note, locate(note.place, note.index), note.message});
  }
  total_.add(tally);
  records_ += tally.records;

  try {
    if (output.error) std::rethrow_exception(output.error);
  } catch (const RecordError& error) {
    throw Error("{}: {}", locate(error.place, std::nullopt), error.what());
  }
}

void Ledger::enterChunk(const std::shared_ptr<const Origin>& origin) {
  const bool startsInput = origin && origin->input && (!chunk_ || chunk_->input != origin->input);
  leaveChunk();
  chunk_ = origin;
  if (!startsInput) return;
  commentedParts_ = origin->input->commentedParts;
  for (const std::string& note : origin->input->notes)
    observer_.report({Diagnostic::Kind::Note, origin->input->name, note});
}

void Ledger::leaveChunk() {
  if (!chunk_) return;
  lines_ += chunk_->lineCount;
  commentedParts_ += chunk_->commentedParts;
  if (!chunk_->endsInput) return;

  const InputInfo& input = *chunk_->input;
  const auto warn = [&](std::string message) {
    observer_.report({Diagnostic::Kind::Warning, "", std::move(message)});
  };
  if (input.promisedRecords && input.promisedRecords != records_) {
    warn(fmt::format("{} promised {} puzzles on its first line, but holds {}", input.name,
                     *input.promisedRecords, records_));
    missesRecords_ |= records_ < *input.promisedRecords;
  } else if (records_ == 0) {
    const bool isShard = input.numbering == InputInfo::Numbering::Bytes;
    warn(fmt::format("no puzzles in {}{}", isShard ? "this shard of " : "", input.name));
  }
  if (const std::uint64_t puzzles = commentedParts_ / kPartsOfGrid; puzzles > 0) {
    observer_.report({Diagnostic::Kind::Note, input.name,
                      puzzles == 1
                          ? "a puzzle in a comment was left out"
                          : fmt::format("{} puzzles in comments were left out", withCommas(puzzles))});
  }
  lines_ = records_ = 0;
}

/// `index` is none for a place that is no record.
std::string Ledger::locate(Place place, std::optional<std::uint64_t> index) const {
  const InputInfo& input = *chunk_->input;
  std::string line = fmt::format("{}:{}", input.name, input.firstLine + lines_ + place.line);
  const std::string record = fmt::format("record {}", input.firstRecord + records_ + index.value_or(0));
  switch (input.numbering) {
    case InputInfo::Numbering::Bytes:
      return fmt::format("{}: byte {}", input.name, chunk_->offset + place.offset);
    case InputInfo::Numbering::Records: return input.name.empty() ? record : input.name + ": " + record;
    case InputInfo::Numbering::LinesAndRecords: return index ? line + ": " + record : line;
    case InputInfo::Numbering::Lines: break;
  }
  return line;
}

}  // namespace sudoku
