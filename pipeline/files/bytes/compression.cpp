#include "pipeline/files/bytes/compression.hpp"

namespace sudoku {

const Codec* codecOfContent(std::string_view head) {
  return kGzip.recognises(head) ? &kGzip : kZstd.recognises(head) ? &kZstd : nullptr;
}

const Codec* codecOfExtension(std::string_view extension) {
  return extension == kGzip.extension ? &kGzip : extension == kZstd.extension ? &kZstd : nullptr;
}

void compress(const Codec* codec, Buffer& bytes) {
  if (codec == nullptr) return;
  // It is reserved for the worst case, but only the few pages that are written take memory.
  thread_local Buffer packed;
  packed.clear();
  codec->pack(view(bytes), packed);
  bytes.clear();
  append(bytes, view(packed));
}

}  // namespace sudoku
