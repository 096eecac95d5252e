#pragma once

#include <array>
#include <cstdint>
#include <exception>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "pipeline/io/text.hpp"
#include "pipeline/records/batch.hpp"

namespace sudoku {

class Input;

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

/// A piece of the work with all its buffers. A fixed number of them go round the flow graph, and each belongs
/// to one stage at a time.
struct Chunk {
  std::uint64_t sequence = 0;

  /// Null for generated records.
  std::shared_ptr<const Input> input;
  /// In bytes of the input, or in indexes to generate.
  std::uint64_t first = 0;
  std::size_t size = 0;
  /// Empty while `size` is not 0 if the worker is to read them.
  Buffer bytes;
  std::vector<Place> found;
  bool endsInput = false;
  /// The share of the run that is done with this chunk, if that is known.
  std::optional<double> progress;

  Batch batch;
  Buffer output;
  Tally tally;

  /// Ends the run when the chunk's turn comes, so that the chunks before it are still written.
  std::exception_ptr error;
  /// The workers' time, from which the next chunk's size follows.
  double seconds = 0;
};

}  // namespace sudoku
