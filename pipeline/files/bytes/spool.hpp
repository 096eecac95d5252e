#pragma once

#include "pipeline/files/bytes/input_file.hpp"
#include "pipeline/files/bytes/scratch_file.hpp"

namespace sudoku {

/// An input that can be read at any offset, for formats whose parts lie far apart. What a stream has
/// delivered is kept until it is forgotten: in memory while that is little, and then in a temporary file.
class Spool {
 public:
  /// `file` must have a size.
  Spool(std::string name, const InputFile& file) : name_(std::move(name)), file_(&file) {}
  Spool(std::string name, std::unique_ptr<ByteStream> stream)
      : name_(std::move(name)), stream_(std::move(stream)) {}

  const std::string& name() const { return name_; }

  /// At least one byte, unless the input ends at `offset`.
  std::size_t readSome(std::uint64_t offset, std::span<char> into);
  /// All of `into`, unless the input ends before.
  std::size_t read(std::uint64_t offset, std::span<char> into);
  /// Whether a read at `offset` would not have to wait long.
  bool isReadyAt(std::uint64_t offset);
  std::uint64_t size();

  void forgetBefore(std::uint64_t offset);

 private:
  std::uint64_t end() const { return memoryStart_ + memory_.size(); }
  bool pull(Wait wait);

  std::string name_;
  const InputFile* file_ = nullptr;
  /// Null once it has ended.
  std::unique_ptr<ByteStream> stream_;
  /// Holds the bytes that end at `memoryStart_`.
  ScratchFile spilled_{"a temporary copy of " + name_};
  std::uint64_t memoryStart_ = 0;
  std::string memory_;
};

}  // namespace sudoku
