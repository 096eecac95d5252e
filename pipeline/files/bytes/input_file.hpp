#pragma once

#include <atomic>
#include <cstdint>
#include <stop_token>

#include "pipeline/files/bytes/byte_stream.hpp"

namespace sudoku {

/// An open file, pipe or device. It must outlive its streams.
class InputFile {
 public:
  /// "-" is standard input.
  explicit InputFile(const std::string& path);
  ~InputFile();
  InputFile(const InputFile&) = delete;
  InputFile& operator=(const InputFile&) = delete;

  /// The size on opening, if it can be read at any offset. What is appended later is not read.
  std::optional<std::uint64_t> size() const { return size_; }

  /// Ignores the bytes after the first `size`.
  void limitTo(std::uint64_t size) {
    if (size_) size_ = std::min(*size_, size);
  }

  /// Needs a `size`. Threads may call it at once.
  void readAt(std::uint64_t offset, std::span<char> into) const;

  /// Where the latest `readAt` has ended. It shows how far a stream over the file has come.
  std::uint64_t position() const { return position_.load(std::memory_order_relaxed); }

  /// The bytes from `begin` to `end` of a file with a `size`.
  std::unique_ptr<ByteStream> between(std::uint64_t begin, std::uint64_t end) const;
  /// All bytes of any file. A wait for a pipe ends, as if at the end, once `stop` is requested.
  std::unique_ptr<ByteStream> whole(std::stop_token stop = {}) const;

 private:
  std::string name_;
  int descriptor_;
  std::optional<std::uint64_t> size_;
  mutable std::atomic<std::uint64_t> position_ = 0;
};

}  // namespace sudoku
