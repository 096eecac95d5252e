#include "pipeline/io/compression.hpp"

#include <zlib.h>
#include <zstd.h>

#include "pipeline/io/decoder.hpp"
#include "pipeline/io/error.hpp"

namespace sudoku {
namespace {

constexpr int kGzipWindowBits = 15 + 16;
// Digits repeat little, so the higher levels take many times as long for a few per cent.
constexpr int kLevel = 1;

void aim(z_stream& stream, std::span<char> input, std::span<char> output) {
  stream.next_in = reinterpret_cast<Bytef*>(input.data());
  stream.avail_in = static_cast<uInt>(input.size());
  stream.next_out = reinterpret_cast<Bytef*>(output.data());
  stream.avail_out = static_cast<uInt>(output.size());
}

class GzipDecoder final : public Decoder {
 public:
  GzipDecoder(std::unique_ptr<Source> packed, std::string name)
      : Decoder(std::move(packed), std::move(name), "gzip") {
    if (inflateInit2(&stream_, kGzipWindowBits) != Z_OK) throw std::bad_alloc();
  }
  ~GzipDecoder() override { inflateEnd(&stream_); }

 private:
  void decode(std::span<char>& input, std::span<char>& output) override {
    if (betweenMembers_) {
      // Tapes and some archivers pad with zeros.
      while (!input.empty() && input.front() == 0) input = input.subspan(1);
      if (input.empty()) return;
      inflateReset(&stream_);
    }
    aim(stream_, input, output);
    const int result = inflate(&stream_, Z_NO_FLUSH);
    input = input.last(stream_.avail_in);
    output = output.last(stream_.avail_out);
    betweenMembers_ = result == Z_STREAM_END;
    if (result != Z_OK && result != Z_STREAM_END && result != Z_BUF_ERROR) {
      reportDamage(stream_.msg != nullptr ? stream_.msg : zError(result));
    }
  }

  bool isWhole() const override { return betweenMembers_; }

  z_stream stream_{};
  bool betweenMembers_ = false;
};

class ZstdDecoder final : public Decoder {
 public:
  ZstdDecoder(std::unique_ptr<Source> packed, std::string name)
      : Decoder(std::move(packed), std::move(name), "zstd") {
    if (!context_) throw std::bad_alloc();
  }

 private:
  void decode(std::span<char>& input, std::span<char>& output) override {
    if (betweenFrames_ && input.empty()) return;
    ZSTD_inBuffer from{input.data(), input.size(), 0};
    ZSTD_outBuffer to{output.data(), output.size(), 0};
    const std::size_t result = ZSTD_decompressStream(context_.get(), &to, &from);
    if (ZSTD_isError(result) != 0) {
      // The library takes many calls in a row without input for a fault; a slow pipe makes them.
      if (input.empty() && to.pos == 0) return;
      reportDamage(ZSTD_getErrorName(result));
    }
    input = input.subspan(from.pos);
    output = output.subspan(to.pos);
    betweenFrames_ = result == 0;
  }

  bool isWhole() const override { return betweenFrames_; }

  std::unique_ptr<ZSTD_DCtx, decltype(&ZSTD_freeDCtx)> context_{ZSTD_createDCtx(), ZSTD_freeDCtx};
  bool betweenFrames_ = false;
};

void packGzip(Buffer& plain, Buffer& packed) {
  z_stream stream{};
  if (deflateInit2(&stream, kLevel, Z_DEFLATED, kGzipWindowBits, 8, Z_DEFAULT_STRATEGY) != Z_OK)
    throw std::bad_alloc();
  packed.resize(deflateBound(&stream, plain.size()));
  aim(stream, plain, packed);
  const int result = deflate(&stream, Z_FINISH);
  packed.resize(stream.total_out);
  deflateEnd(&stream);
  if (result != Z_STREAM_END) throw Error("gzip: {}", zError(result));
}

void packZstd(const Buffer& plain, Buffer& packed) {
  thread_local const std::unique_ptr<ZSTD_CCtx, decltype(&ZSTD_freeCCtx)> kContext{ZSTD_createCCtx(),
                                                                                   ZSTD_freeCCtx};
  if (!kContext) throw std::bad_alloc();
  ZSTD_CCtx_setParameter(kContext.get(), ZSTD_c_compressionLevel, kLevel);
  ZSTD_CCtx_setParameter(kContext.get(), ZSTD_c_checksumFlag, 1);
  packed.resize(ZSTD_compressBound(plain.size()));
  const std::size_t size =
      ZSTD_compress2(kContext.get(), packed.data(), packed.size(), plain.data(), plain.size());
  if (ZSTD_isError(size) != 0) throw Error("zstd: {}", ZSTD_getErrorName(size));
  packed.resize(size);
}

}  // namespace

Compression detectCompression(std::string_view head) {
  if (head.starts_with("\x1f\x8b")) return Compression::Gzip;
  const bool isSkippableFrame =
      head.size() >= 4 && (head[0] & 0xf0) == 0x50 && head.substr(1, 3) == "\x2a\x4d\x18";
  return head.starts_with("\x28\xb5\x2f\xfd") || isSkippableFrame ? Compression::Zstd : Compression::None;
}

std::unique_ptr<Source> decompress(Compression compression, std::unique_ptr<Source> packed,
                                   std::string name) {
  switch (compression) {
    case Compression::Gzip: return std::make_unique<GzipDecoder>(std::move(packed), std::move(name));
    case Compression::Zstd: return std::make_unique<ZstdDecoder>(std::move(packed), std::move(name));
    case Compression::None: break;
  }
  return packed;
}

void compress(Compression compression, Buffer& bytes) {
  if (compression == Compression::None) return;
  thread_local Buffer packed;
  compression == Compression::Gzip ? packGzip(bytes, packed) : packZstd(bytes, packed);
  std::swap(bytes, packed);
}

}  // namespace sudoku
