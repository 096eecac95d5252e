#pragma once

#include <array>
#include <cstdint>
#include <exception>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "pipeline/batch/diagnostic.hpp"
#include "pipeline/batch/status.hpp"
#include "pipeline/support/text.hpp"

namespace sudoku {

/// What has become of some records.
struct Tally {
  std::array<std::uint64_t, kStatusNames.size()> statuses{};
  std::uint64_t records = 0;
  std::uint64_t failed = 0;
  std::uint64_t written = 0;
  std::uint64_t guesses = 0;

  void add(const Tally& other) {
    for (std::size_t i = 0; i < statuses.size(); ++i) statuses[i] += other.statuses[i];
    records += other.records;
    failed += other.failed;
    written += other.written;
    guesses += other.guesses;
  }
};

/// All that is left of a batch while it waits for its turn to be written.
struct Output {
  struct Remark {
    Place place;
    /// Among the records of this output.
    std::uint64_t index;
    std::string message;
  };

  std::shared_ptr<const Origin> origin;
  std::shared_ptr<Buffer> bytes;
  Tally tally;
  /// A record's results may lie in several outputs, and it fails with the first of them that does. These are
  /// the status of the first record that ends here, and the failure of one that goes on.
  Status firstStatus = Status::Ok;
  std::optional<Status> openFailure;
  std::vector<Remark> failures;
  std::vector<Remark> notes;
  std::vector<std::string> warnings;
  /// Ends the run when its turn comes.
  std::exception_ptr error;
  /// So does this, but the run is then complete.
  bool endsSource = false;

  /// Roughly.
  std::size_t footprint() const {
    return 2 * sizeof(Output) + (bytes ? bytes->capacity() : 0) +
           256 * (failures.size() + notes.size() + warnings.size());
  }
};

}  // namespace sudoku
