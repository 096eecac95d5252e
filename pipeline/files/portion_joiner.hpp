#pragma once

#include <exception>

#include "pipeline/files/bytes/portion_reader.hpp"
#include "pipeline/files/read/record_reader.hpp"
#include "pipeline/run/chunk.hpp"

namespace sudoku {

/// Whole records, ready to be parsed.
struct JoinedText {
  std::shared_ptr<Buffer> bytes = {};
  std::string_view text = {};
  /// In the input, once that is unpacked.
  std::uint64_t offset = 0;
  bool endsInput = false;
  /// The record after these is too long.
  bool overflows = false;
  /// Follows the records.
  std::exception_ptr error = {};
};

/// Joins the portions of one input at record boundaries: each gets the unfinished end of the one before. That
/// goes in order, but the workers have found the boundaries beforehand, so it is little more than a short
/// copy.
class PortionJoiner {
 public:
  /// The first portion starts at `offset`, and the records at `body`.
  PortionJoiner(const RecordReader& reader, std::uint64_t offset, std::uint64_t body)
      : reader_(reader), offset_(body), toSkip_(body - offset) {}

  JoinedText join(Portion portion, JobContext& context);

 private:
  /// Where a record starts, and where the last whole one after that ends, if the portion alone shows it.
  struct Guess {
    std::size_t start;
    std::size_t end;
  };

  void joinInOrder(Portion& portion, std::optional<Guess> guess, JoinedText& joined);

  const RecordReader& reader_;
  std::string carried_;
  std::uint64_t offset_;
  std::uint64_t toSkip_;
  bool isBroken_ = false;
};

}  // namespace sudoku
