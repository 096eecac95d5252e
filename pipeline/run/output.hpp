#pragma once

#include <array>
#include <cstdint>
#include <exception>
#include <memory>
#include <string>
#include <vector>

#include "pipeline/batch/diagnostic.hpp"
#include "pipeline/batch/status.hpp"
#include "pipeline/support/text.hpp"

namespace sudoku {

/// What a job counts for its summary.
using JobCounts = std::array<std::uint64_t, 4>;

/// What has become of some records.
struct Tally {
  /// Until the run ends, nothing is counted as `Ok`.
  std::array<std::uint64_t, kStatusNames.size()> statuses{};
  std::uint64_t records = 0;
  std::uint64_t failed = 0;
  std::uint64_t written = 0;
  std::uint64_t guesses = 0;
  /// The records that were seen to have several solutions.
  std::uint64_t loose = 0;
  JobCounts counts{};

  void add(const Tally& other) {
    for (std::size_t i = 0; i < statuses.size(); ++i) statuses[i] += other.statuses[i];
    records += other.records;
    failed += other.failed;
    written += other.written;
    guesses += other.guesses;
    loose += other.loose;
    for (std::size_t i = 0; i < counts.size(); ++i) counts[i] += other.counts[i];
  }
};

/// All that is left of a batch while it waits for its turn to be written.
struct Output {
  struct Message {
    Diagnostic::Kind kind;
    Place place;
    /// The record's index among the input's records that have results in this output.
    std::uint64_t record;
    std::string text;
    Status status = Status::Ok;
  };

  std::shared_ptr<const Origin> origin;
  std::shared_ptr<Buffer> bytes;
  Tally tally;
  /// The records before its own that a stopped run had done already.
  std::uint64_t passedOver = 0;
  /// A stopped run can go on after it: its last record is complete, or has a `continuation`.
  bool isResumable = false;
  std::shared_ptr<const std::string> continuation;
  /// In the order of the records.
  std::vector<Message> messages;
  /// The last record has failed, and has more results to come.
  bool endsInFailure = false;
  /// Ends the run when its turn comes.
  std::exception_ptr error;
  /// So does this, but the run is then complete.
  bool endsSource = false;

  /// Roughly the memory that it holds.
  std::size_t footprint() const {
    return 2 * sizeof(Output) + (bytes ? bytes->capacity() : 0) + 256 * messages.size();
  }
};

}  // namespace sudoku
