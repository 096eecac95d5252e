#include "pipeline/run/ledger.hpp"

#include <fmt/ranges.h>

#include <utility>

#include "pipeline/support/error.hpp"
#include "sudoku/grid.hpp"

namespace sudoku {

void Ledger::take(const Output& output) {
  if (output.origin != chunk_) enterChunk(output.origin);
  records_ += output.passedOver;
  allRecords_ += output.passedOver + output.tally.records;
  Tally tally = output.tally;
  for (const auto& [kind, place, record, text, status] : output.messages) {
    if (kind == Diagnostic::Kind::Warning) {
      observer_.report({kind, "", text});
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
  records_ += tally.records;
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
  const Bookmark::Place& place = bookmark.place;
  lines_ = place.lines;
  records_ = place.records;
  allRecords_ = place.allRecords;
  commentedParts_ = place.commentedParts;
  emptyRows_ = place.emptyRows;
  isResumed_ = place.offset > 0;
}

Tally Ledger::total() const {
  Tally total = total_;
  total.statuses[static_cast<std::size_t>(Status::Ok)] =
      total.records -
      std::min(total.records, total.failed + total.statuses[static_cast<std::size_t>(Status::Solved)]);
  return total;
}

void Ledger::enterChunk(const std::shared_ptr<const Origin>& origin) {
  const bool startsInput = origin && origin->input && (!chunk_ || chunk_->input != origin->input);
  leaveChunk();
  chunk_ = origin;
  if (startsInput && !std::exchange(isResumed_, false)) commentedParts_ = origin->input->commentedParts;
  if (origin && origin->input)
    chunkStart_ = {origin->input->operand, origin->offset, lines_,     records_,
                   commentedParts_,        emptyRows_,     allRecords_};
  if (!startsInput) return;
  for (const std::string& note : origin->input->notes)
    observer_.report({Diagnostic::Kind::Note, origin->input->name, note});
  for (const std::string& what : origin->input->unused) warnOfUnused(what);
}

void Ledger::warnOfUnused(const std::string& what) {
  if (unused_.size() == kMostFailuresReported || std::ranges::count(unused_, what) != 0) return;
  unused_.push_back(what);
  const std::string& name = chunk_->input->name;
  observer_.report(
      {Diagnostic::Kind::Warning, "",
       formatMessage(
           R"({}{}{}, which is not used. If it is a rule, give it in --rules, or under "rules", "cages" or "regions" in each JSON record)",
           name, name.empty() ? "" : ": ", what)});
}

void Ledger::leaveChunk() {
  if (!chunk_) return;
  lines_ += chunk_->lineCount;
  commentedParts_ += chunk_->commentedParts;
  emptyRows_ += chunk_->emptyRows;
  missesRecords_ |= chunk_->mayBeCutShort;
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
  if (emptyRows_ > 0) {
    observer_.report({Diagnostic::Kind::Note, input.name,
                      fmt::format("{} empty {} passed over", withCommas(emptyRows_),
                                  emptyRows_ == 1 ? "row was" : "rows were")});
  }
  if (hasBadRecords_ && !unused_.empty() && advice_.empty()) {
    advice_ = fmt::format(
        "records of {} failed or have several solutions, perhaps for lack of a rule; see the warning that {}",
        input.name,
        fmt::join(std::span(unused_).first(std::min<std::size_t>(unused_.size(), 3)), ", and that "));
  }
  lines_ = records_ = emptyRows_ = 0;
  unused_.clear();
  hasBadRecords_ = false;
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
