#pragma once

#include "pipeline/run/bookmark.hpp"
#include "pipeline/run/observer.hpp"

namespace sudoku {

/// Sees the outputs in order, and so is the one place that knows the numbers of lines and records. It adds up
/// the tallies, and tells the observer what went wrong where.
class Ledger {
 public:
  explicit Ledger(Observer& observer) : observer_(observer) {}

  /// Throws the error that the output carries, if any, with its location.
  void take(const Output& output);
  /// Before the first output.
  void resume(const Bookmark& bookmark);
  /// After an output that `isResumable`.
  Bookmark bookmark(const Output& last) const {
    return {total_, chunkStart_, last.continuation, isInFailure_, missesRecords_};
  }
  /// After the last output.
  void close() { leaveChunk(); }

  Tally total() const;
  /// For the summary: points to an unused value that may be why records of its input came out badly. Or
  /// empty.
  const std::string& advice() const { return advice_; }
  /// Whether an input holds fewer records than it promised, or may be cut short.
  bool missesRecords() const { return missesRecords_; }

 private:
  void enterChunk(const std::shared_ptr<const Origin>& origin);
  void leaveChunk();
  void warnOfUnused(const std::string& what);
  void warn(std::string message);
  void note(std::string message);
  std::string locate(Place place, std::optional<std::uint64_t> index) const;

  Observer& observer_;
  Tally total_;
  std::size_t failuresReported_ = 0;
  std::uint64_t notesReported_ = 0;
  /// The record whose results are coming has been reported as failed.
  bool isInFailure_ = false;
  bool missesRecords_ = false;
  std::string advice_;
  std::shared_ptr<const Origin> chunk_;
  Bookmark::Place chunkStart_;
  bool isResumed_ = false;
  /// It counts the records so far, and the lines before this chunk.
  Bookmark::Place position_;
  // Of the current input.
  std::vector<std::string> unused_;
  bool hasBadRecords_ = false;
};

}  // namespace sudoku
