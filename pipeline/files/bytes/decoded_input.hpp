#pragma once

#include <memory>
#include <string>
#include <string_view>

#include "pipeline/files/bytes/compression.hpp"

namespace sudoku {

/// An input with its wrappings taken off: unpacked, in UTF-8, its lines ending in line feeds. It can look
/// ahead, so that the format can be detected before anything is consumed.
class DecodedInput {
 public:
  DecodedInput(std::unique_ptr<ByteStream> bytes, const std::string& name);

  /// The first bytes, as many as have been asked for so far.
  std::string_view head() const { return head_; }
  /// Whether the head is all there is.
  bool isWhole() const { return whole_; }

  /// Reads on until the head has `size` bytes, the input ends, or a slow pipe has delivered something.
  void lookAhead(std::size_t size);

  /// What was taken off, such as "compressed". If nothing, offsets mean the same as in the file.
  std::string_view wrapping() const { return wrapping_; }

  /// Set if compression is all that was taken off.
  const Codec* onlyCodec() const { return onlyCodec_; }

  /// Everything from `offset`, which lies in the head.
  std::unique_ptr<ByteStream> release(std::size_t offset);

 private:
  void needAtLeast(std::size_t size);
  void replaceStream(std::unique_ptr<ByteStream> stream, std::string_view wrapping);
  bool endsLinesWithLoneCr();

  std::unique_ptr<ByteStream> stream_;
  std::string head_;
  bool whole_ = false;
  std::string_view wrapping_;
  const Codec* onlyCodec_ = nullptr;
};

}  // namespace sudoku
