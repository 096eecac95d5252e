#pragma once

#include <string_view>

#include "pipeline/files/bytes/input_file.hpp"
#include "pipeline/support/text.hpp"

namespace sudoku {

/// A part of a compressed file that can be unpacked by itself.
struct Member {
  /// What pzstd writes by default. Larger ones would take more memory than the workers are allowed.
  static constexpr std::uint64_t kLargest = std::uint64_t{8} << 20;

  std::uint64_t packedSize = 0;
  /// An upper bound of its size once it is unpacked.
  std::uint64_t size = 0;
};

/// One way to compress. Its members can be joined, so workers pack and unpack in parallel.
struct Codec {
  /// With its dot.
  std::string_view extension;
  /// Whether a file that starts with these four bytes is in this format.
  bool (*recognises)(std::string_view head);
  /// Reads every member, one after the other. Messages count bytes from `offset`.
  std::unique_ptr<ByteStream> (*unpack)(std::unique_ptr<ByteStream> packed, const InputLabel& label,
                                        std::uint64_t offset);
  /// Appends members that state their size; at least one.
  void (*pack)(std::string_view bytes, Buffer& packed);
  /// The member at `offset`, if it states its size, is whole, and unpacks to no more than `Member::kLargest`.
  std::optional<Member> (*measure)(const InputFile& file, std::uint64_t offset);
};

extern const Codec kGzip;
extern const Codec kZstd;

// Null if there is none.
const Codec* codecOfContent(std::string_view head);
const Codec* codecOfExtension(std::string_view extension);

/// Replaces `bytes` by their packed form, unless `codec` is null.
void compress(const Codec* codec, Buffer& bytes);

}  // namespace sudoku
