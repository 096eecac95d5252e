#pragma once

#include <memory>
#include <string>
#include <string_view>

#include "pipeline/files/bytes/compression.hpp"
#include "pipeline/files/bytes/spool.hpp"

namespace sudoku {

/// An input whose wrappings (compression, archive, encoding) are taken off one by one. It can look ahead, so
/// that what lies under them can be detected before anything is consumed.
class DecodedInput {
 public:
  /// `file` is set if `bytes` are all of it. It must outlive this object and its streams.
  DecodedInput(std::unique_ptr<ByteStream> bytes, InputLabel label, const InputFile* file = nullptr)
      : label_(std::move(label)), file_(file), stream_(std::move(bytes)) {}

  const InputLabel& label() const { return label_; }
  const std::string& name() const { return label_.name; }

  /// Takes off gzip and zstd.
  void unpack();
  /// Gives UTF-8 whose lines end in line feeds.
  void decodeText();
  /// Goes on with `stream`, which was made from `release` or `spool`.
  void replaceStream(std::unique_ptr<ByteStream> stream, std::string_view wrapping);

  /// The first `size` bytes, or all if there are fewer. It waits for them.
  std::string_view head(std::size_t size);
  /// The same, but no further than the end of line number `count`.
  std::string_view headLines(std::size_t count, std::size_t size);
  /// Whether the input is known to end after such a head.
  bool endsAfter(std::string_view head) const { return hasEnded_ && !damage_ && head.size() == head_.size(); }
  /// Throws what has cut the head short, if anything. The bytes before that can be read as usual.
  void throwDamage() const;

  /// What was taken off, such as "compressed". If nothing, offsets mean the same as in the file.
  std::string_view wrapping() const { return wrapping_; }
  /// Set if compression is all that was taken off.
  const Codec* onlyCodec() const { return onlyCodec_; }

  /// Everything from `offset`, which lies in the head.
  std::unique_ptr<ByteStream> release(std::size_t offset);
  std::shared_ptr<Spool> spool();

 private:
  void readMore(std::size_t size);
  bool endsLinesWithLoneCr();

  InputLabel label_;
  const InputFile* file_;
  std::unique_ptr<ByteStream> stream_;
  std::string head_;
  bool hasEnded_ = false;
  std::exception_ptr damage_;
  std::string_view wrapping_;
  const Codec* onlyCodec_ = nullptr;
};

}  // namespace sudoku
