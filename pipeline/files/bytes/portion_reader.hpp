#pragma once

#include <exception>

#include "pipeline/files/bytes/compression.hpp"
#include "pipeline/support/recycler.hpp"

namespace sudoku {

/// Some consecutive bytes of an input, which may begin and end in the middle of a record.
struct Portion {
  /// Left free before the bytes, for the end of the portion before.
  static constexpr std::size_t kHeadroom = 2048;

  /// The part of the file that it stands for, as far as that is known.
  std::uint64_t begin = 0;
  std::uint64_t end = 0;
  /// The number of bytes, or an upper bound while they are packed.
  std::size_t size = 0;
  /// Null until they are fetched.
  std::shared_ptr<Buffer> bytes = {};
  bool isLast = false;
  /// What has kept the rest of the input from being read.
  std::exception_ptr error = {};
};

/// Hands out an input's bytes so that the workers do as much as they can: they read the ranges of a plain
/// file, and unpack members that state their size. Only a stream is read here, serially.
class PortionReader {
 public:
  /// For a file with a size, which must outlive it. `codec` is null for a plain one.
  PortionReader(const InputFile& file, InputLabel label, const Codec* codec, std::uint64_t begin,
                std::uint64_t end)
      : file_(&file), label_(std::move(label)), codec_(codec), next_(begin), end_(end) {}
  /// `file` is what the stream comes from, and may be null. It only shows the progress.
  PortionReader(std::unique_ptr<ByteStream> stream, const InputFile* file)
      : file_(file), stream_(std::move(stream)) {}

  /// Serial. About `size` bytes, or what a slow pipe has at hand.
  Portion next(std::size_t size, Recycler<Buffer>& buffers);
  /// Reads and unpacks a portion, unless that has been done. Threads call it at once.
  void fetch(Portion& portion, Recycler<Buffer>& buffers) const;

 private:
  void addMembers(Portion& portion, std::size_t size);
  void readStream(Portion& portion, std::size_t size, Recycler<Buffer>& buffers);
  void unpack(const Portion& portion, Buffer& bytes) const;

  const InputFile* file_;
  InputLabel label_;
  const Codec* codec_ = nullptr;
  std::uint64_t next_ = 0;
  std::uint64_t end_ = 0;
  std::unique_ptr<ByteStream> stream_;
};

}  // namespace sudoku
