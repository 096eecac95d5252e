#pragma once

#include <memory>
#include <string>

#include "pipeline/run/output.hpp"

namespace sudoku {

/// A point between two results from which a run can go on.
struct Bookmark {
  /// The start of a chunk, at which the source can start again.
  struct Place {
    /// Among the operands.
    std::uint64_t input = 0;
    std::uint64_t offset = 0;
    // What lies before it in that input.
    std::uint64_t lines = 0;
    std::uint64_t records = 0;
    std::uint64_t commentedParts = 0;
    std::uint64_t emptyRows = 0;
    /// Those before it in all inputs.
    std::uint64_t allRecords = 0;
  };

  /// All that is done. Its last records lie after `place`, and are read again and passed over.
  Tally tally = {};
  Place place = {};
  /// If the next record has some of its results written: what its job needs to go on with it.
  std::shared_ptr<const std::string> continuation = {};
  bool isInFailure = false;
  bool missesRecords = false;
};

}  // namespace sudoku
