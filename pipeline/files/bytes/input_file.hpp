#pragma once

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

  /// The bytes from `next` to `end` of a file with a `size`. Reading moves `next` on.
  std::unique_ptr<ByteStream> range(std::uint64_t& next, std::uint64_t end) const;

  /// The bytes of a file without a `size`. A wait for more ends, as if at the end, once `stop` is requested.
  std::unique_ptr<ByteStream> pipe(std::stop_token stop) const;

  /// Either of the two, from the start. `next` must be 0, and outlive the stream.
  std::unique_ptr<ByteStream> whole(std::uint64_t& next) const {
    return size_ ? range(next, *size_) : pipe({});
  }

 private:
  std::string name_;
  int descriptor_;
  std::optional<std::uint64_t> size_;
};

}  // namespace sudoku
