#include "pipeline/run/ledger.hpp"

#include <fmt/ranges.h>

#include <utility>

#include "pipeline/support/error.hpp"
#include "pipeline/support/phrases.hpp"

namespace sudoku {

void Ledger::take(const Output& output) {
  if (output.origin != chunk_) enterChunk(output.origin);
  position_.records += output.passedOver;
  position_.allRecords += output.passedOver + output.tally.records;
  Tally tally = output.tally;
  for (const auto& [kind, place, record, text, status] : output.messages) {
    if (kind == Diagnostic::Kind::Warning) {
      warn(text);
    } else if (kind == Diagnostic::Kind::Unused) {
      warnOfUnused(text);
    } else if (kind == Diagnostic::Kind::Note) {
      if (notesReported_++ < kMostFailuresReported) observer_.report({kind, locate(place, record), text});
    } else if (isInFailure_ && record == 0) {
      // A record's results may lie in several outputs, and it fails with the first of them that does.
      --tally.failed;
      --tally.statuses[static_cast<std::size_t>(status)];
    } else if (failuresReported_++ < kMostFailuresReported) {
      observer_.report({kind, locate(place, record), text, total_.records + record + 1});
    }
  }
  isInFailure_ = output.endsInFailure || (isInFailure_ && tally.records == 0);
  total_.add(tally);
  position_.records += tally.records;
  hasBadRecords_ |= tally.failed + tally.loose > 0;

  try {
    if (output.error) std::rethrow_exception(output.error);
  } catch (const RecordError& error) {
    throw Error("{}: {}", locate(error.place, std::nullopt), error.what());
  }
}

void Ledger::resume(const Bookmark& bookmark) {
  total_ = bookmark.tally;
  isInFailure_ = bookmark.isInFailure;
  missesRecords_ = bookmark.missesRecords;
  position_ = bookmark.place;
  isResumed_ = position_.offset > 0;
}

Tally Ledger::total() const {
  Tally total = total_;
  total.statuses[static_cast<std::size_t>(Status::Ok)] =
      total.records -
      std::min(total.records, total.failed + total.statuses[static_cast<std::size_t>(Status::Solved)]);
  return total;
}

void Ledger::enterChunk(const std::shared_ptr<const Origin>& origin) {
  const bool hasInput = origin && origin->input;
  const bool startsInput = hasInput && (!chunk_ || chunk_->input != origin->input);
  leaveChunk();
  chunk_ = origin;
  if (!hasInput) return;
  if (startsInput && !std::exchange(isResumed_, false))
    position_.commentedParts = origin->input->commentedParts;
  position_.input = origin->input->operand;
  position_.offset = origin->offset;
  chunkStart_ = position_;
  if (!startsInput) return;
  for (const std::string& message : origin->input->notes) note(message);
  for (const std::string& what : origin->input->unused) warnOfUnused(what);
}

void Ledger::warn(std::string message) {
  observer_.report({Diagnostic::Kind::Warning, "", std::move(message)});
}

void Ledger::note(std::string message) {
  observer_.report({Diagnostic::Kind::Note, chunk_->input->name, std::move(message)});
}

void Ledger::warnOfUnused(const std::string& what) {
  if (unused_.size() == kMostFailuresReported || std::ranges::count(unused_, what) != 0) return;
  unused_.push_back(what);
  const std::string& name = chunk_->input->name;
  warn(
      formatMessage("{}{}{}, which is not used. If it is a rule, give it in --rules, or under "
                    R"("rules", "cages" or "regions" in each JSON record)",
                    name, name.empty() ? "" : ": ", what));
}

void Ledger::leaveChunk() {
  if (!chunk_) return;
  position_.lines += chunk_->lineCount;
  position_.commentedParts += chunk_->commentedParts;
  position_.emptyRows += chunk_->emptyRows;
  missesRecords_ |= chunk_->mayBeCutShort;
  if (!chunk_->endsInput) return;

  const InputInfo& input = *chunk_->input;

  if (input.promisedRecords && input.promisedRecords != position_.records) {
    warn(fmt::format("{} promised {} puzzles on its first line, but holds {}", input.name,
                     *input.promisedRecords, position_.records));
    missesRecords_ |= position_.records < *input.promisedRecords;
  } else if (position_.records == 0) {
    const bool isShard = input.numbering == InputInfo::Numbering::Bytes;
    warn(fmt::format("no puzzles in {}{}", isShard ? "this shard of " : "", input.name));
  }
  const std::uint64_t commented = position_.commentedParts / kPartsOfGrid;
  if (commented == 1) note("a puzzle in a comment was left out");
  if (commented > 1) note(withCommas(commented) + " puzzles in comments were left out");
  if (position_.emptyRows > 0)
    note(counted(position_.emptyRows, "empty row") + (position_.emptyRows == 1 ? " was" : " were") +
         " passed over");
  if (hasBadRecords_ && !unused_.empty() && advice_.empty()) {
    advice_ = fmt::format(
        "records of {} failed or have several solutions, perhaps for lack of a rule; see the warning that {}",
        input.name,
        fmt::join(std::span(unused_).first(std::min<std::size_t>(unused_.size(), 3)), ", and that "));
  }
  position_.lines = position_.records = position_.emptyRows = 0;
  unused_.clear();
  hasBadRecords_ = false;
}

/// `index` is none for a place that is no record.
std::string Ledger::locate(Place place, std::optional<std::uint64_t> index) const {
  const InputInfo& input = *chunk_->input;
  std::string line = fmt::format("{}:{}", input.name, input.firstLine + position_.lines + place.line);
  const std::string record =
      fmt::format("record {}", input.firstRecord + position_.records + index.value_or(0));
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
