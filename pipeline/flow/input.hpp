#pragma once

#include <memory>
#include <optional>
#include <stop_token>
#include <string>

#include "pipeline/flow/chunk.hpp"
#include "pipeline/formats/read/record_reader.hpp"
#include "pipeline/io/source.hpp"

namespace sudoku {

/// Whether an operand is a puzzle typed in place rather than a path.
bool isTypedPuzzle(const std::string& operand);

/// One operand, opened and with its format detected, which is then cut into chunks.
class Input {
 public:
  Input(const std::string& operand, const ReadOptions& options, const std::stop_token& stop);
  /// From bytes that are no file.
  Input(std::string name, std::unique_ptr<Source> bytes, const ReadOptions& options);

  const std::string& name() const { return name_; }
  const Layout& layout() const { return reader_->layout(); }
  /// The number of the line on which reading starts; unknown in a shard.
  std::optional<std::uint64_t> firstLine() const { return firstLine_; }

  /// Reads only the records that start between about these two offsets. Neighbouring ranges share no record
  /// and leave none out. Throws `Error` if the input cannot be entered in the middle.
  void restrictTo(std::uint64_t begin, std::uint64_t end);
  /// Whether `restrictTo` has left out records at the start.
  bool skipsRecords() const;

  std::optional<std::uint64_t> bytesLeft() const;
  std::optional<double> progress() const;

  /// Gives the chunk the next whole records, about `size` bytes of them, and notes if they are the last.
  void cut(Chunk& chunk, std::size_t size);
  /// Parses a chunk from `cut` into its batch. Threads call it at once.
  void load(Chunk& chunk) const;

 private:
  void detect(std::unique_ptr<Source> bytes, const ReadOptions& options);
  void cutFromStream(Chunk& chunk, std::size_t size);
  std::optional<std::uint64_t> findBoundary(std::uint64_t from) const;

  std::string name_;
  std::unique_ptr<InputFile> file_;
  std::unique_ptr<RecordReader> reader_;
  std::unique_ptr<Source> stream_;
  std::optional<std::uint64_t> firstLine_;
  std::string_view wrapping_;
  /// Bytes of the stream that belong to the next chunk.
  Buffer carried_;
  std::uint64_t begin_ = 0;
  std::uint64_t next_ = 0;
  /// Set if offsets are those of the file.
  std::optional<std::uint64_t> end_;
};

}  // namespace sudoku
