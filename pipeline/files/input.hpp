#pragma once

#include <memory>
#include <optional>
#include <stop_token>
#include <string>

#include "pipeline/files/bytes/decoded_input.hpp"
#include "pipeline/files/portion_joiner.hpp"

namespace sudoku {

/// Whether an operand is a puzzle or its link, typed in place, rather than a path.
bool isTypedPuzzle(const std::string& operand);

/// One operand, opened and with its format detected, which then hands out chunks.
class Input : public std::enable_shared_from_this<Input> {
 public:
  /// `number` is its place among the run's inputs.
  Input(const std::string& operand, ReadOptions options, const std::stop_token& stop, std::size_t number = 0);
  /// From bytes that are no file.
  Input(std::string name, std::unique_ptr<ByteStream> bytes, const ReadOptions& options);

  const std::string& name() const { return label_.name; }
  const Notation& notation() const { return reader_->notation(); }
  const Layout& layout() const { return reader_->layout(); }

  /// Reads only the records that start between about these two offsets. Neighbouring ranges share no record
  /// and leave none out. Throws `Error` if the input cannot be entered in the middle.
  void restrictTo(std::uint64_t begin, std::uint64_t end);
  /// Whether `restrictTo` has left out records at the start.
  bool skipsRecords() const;

  /// Before the first claim: starts at a chunk that an earlier run had. Returns the share that it will not
  /// read.
  double resumeAt(std::uint64_t offset);

  /// The next `size` bytes or so; none at the end. `buffers` must outlive the chunk and its records. Its
  /// share is that of this input.
  std::optional<Chunk> claim(std::size_t size, Recycler<Buffer>& buffers);

 private:
  Rest parse(const JoinedText& joined, const Chunk& chunk, Records& records);
  void detect(const ReadOptions& options);
  void startReading();
  std::optional<std::uint64_t> findBoundary(std::uint64_t from) const;

  InputLabel label_;
  /// Records share it, so it does not change after the first claim.
  std::shared_ptr<InputInfo> info_ = std::make_shared<InputInfo>();
  std::unique_ptr<InputFile> file_;
  std::optional<DecodedInput> decoded_;
  std::shared_ptr<RecordReader> reader_;
  /// The part of the file to read, if it has a size.
  std::uint64_t begin_ = 0;
  std::uint64_t end_ = 0;
  std::uint64_t resumedAt_ = 0;

  std::optional<PortionReader> portions_;
  std::optional<PortionJoiner> joiner_;
  bool hasEnded_ = false;
};

/// Reads an input on one thread, outside a run. It must outlive the records.
class InputReader {
 public:
  InputReader(std::shared_ptr<Input> input, std::size_t chunkSize)
      : input_(std::move(input)), chunkSize_(chunkSize) {}

  /// Replaces `records` by the next ones. False at the end.
  bool read(Records& records);

 private:
  Recycler<Buffer> buffers_{2};
  std::shared_ptr<Input> input_;
  std::size_t chunkSize_;
  Rest unread_;
};

}  // namespace sudoku
