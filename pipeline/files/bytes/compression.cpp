#include "pipeline/files/bytes/compression.hpp"

#include <array>

namespace sudoku {
namespace {

constexpr std::array kCodecs = {&kGzip, &kZstd};

}  // namespace

const Codec* codecOfContent(std::string_view head) {
  const auto* found =
      std::ranges::find_if(kCodecs, [&](const Codec* codec) { return codec->recognises(head); });
  return found != kCodecs.end() ? *found : nullptr;
}

const Codec* codecOfExtension(std::string_view extension) {
  const auto* found = std::ranges::find(kCodecs, extension, &Codec::extension);
  return found != kCodecs.end() ? *found : nullptr;
}

void compress(const Codec* codec, Buffer& bytes) {
  if (codec == nullptr) return;
  // Only the pages that are written to count as memory, and they are few.
  thread_local Buffer packed;
  packed.clear();
  codec->pack(view(bytes), packed);
  bytes.clear();
  append(bytes, view(packed));
}

}  // namespace sudoku
