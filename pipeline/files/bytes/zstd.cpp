// zstd. A frame's blocks state their sizes (RFC 8878), so its end can be found without unpacking it.

#include <zstd.h>
#include <zstd_errors.h>

#include <array>

#include "pipeline/files/bytes/compression.hpp"
#include "pipeline/files/bytes/decoder.hpp"
#include "pipeline/support/error.hpp"

namespace sudoku {
namespace {

class ZstdDecoder final : public MemberDecoder {
 public:
  ZstdDecoder(std::unique_ptr<ByteStream> packed, const InputLabel& label, std::uint64_t offset)
      : MemberDecoder(std::move(packed), label, "zstd", "\x28\xb5\x2f\xfd", offset) {
    if (!context_) throw std::bad_alloc();
    // As `zstd --long=31` writes. Only as much of the window as the content fills is ever touched.
    ZSTD_DCtx_setParameter(context_.get(), ZSTD_d_windowLogMax,
                           ZSTD_dParam_getBounds(ZSTD_d_windowLogMax).upperBound);
  }

 private:
  /// A frame of data, or one to skip.
  bool startMember(char first) override { return first == 0x28 || (first & 0xf0) == 0x50; }

  bool decodeMember(std::span<char>& input, std::span<char>& output) override {
    ZSTD_inBuffer from{input.data(), input.size(), 0};
    ZSTD_outBuffer to{output.data(), output.size(), 0};
    const std::size_t result = ZSTD_decompressStream(context_.get(), &to, &from);
    if (ZSTD_isError(result) != 0) {
      // The library takes many calls in a row without input for a fault; a slow pipe makes them.
      if (input.empty() && to.pos == 0) return false;
      if (ZSTD_getErrorCode(result) == ZSTD_error_memory_allocation) throw std::bad_alloc();
      reportDamage(ZSTD_getErrorName(result));
    }
    input = input.subspan(from.pos);
    output = output.subspan(to.pos);
    return result == 0;
  }

  std::unique_ptr<ZSTD_DCtx, decltype(&ZSTD_freeDCtx)> context_{ZSTD_createDCtx(), ZSTD_freeDCtx};
};

void packZstd(std::string_view bytes, Buffer& packed) {
  thread_local const std::unique_ptr<ZSTD_CCtx, decltype(&ZSTD_freeCCtx)> kContext{ZSTD_createCCtx(),
                                                                                   ZSTD_freeCCtx};
  if (!kContext) throw std::bad_alloc();
  // Digits repeat only by chance, and short matches cost more than they save. What counts is the Huffman
  // code.
  ZSTD_CCtx_setParameter(kContext.get(), ZSTD_c_compressionLevel, 1);
  ZSTD_CCtx_setParameter(kContext.get(), ZSTD_c_minMatch, 7);
  ZSTD_CCtx_setParameter(kContext.get(), ZSTD_c_hashLog, 6);
  ZSTD_CCtx_setParameter(kContext.get(), ZSTD_c_checksumFlag, 1);
  const std::size_t room = ZSTD_compressBound(bytes.size());
  const std::size_t size =
      ZSTD_compress2(kContext.get(), extend(packed, room), room, bytes.data(), bytes.size());
  if (ZSTD_isError(size) != 0) throw Error("zstd: {}", ZSTD_getErrorName(size));
  packed.resize(packed.size() - room + size);
}

bool isSkippableFrame(std::string_view head) {
  return (littleEndian(head.substr(0, 4)) & ZSTD_MAGIC_SKIPPABLE_MASK) == ZSTD_MAGIC_SKIPPABLE_START;
}
bool isDataFrame(std::string_view head) { return littleEndian(head.substr(0, 4)) == ZSTD_MAGICNUMBER; }

std::optional<Member> measureZstd(const InputFile& file, std::uint64_t offset) {
  const std::uint64_t left = file.size().value_or(0) - offset;
  std::array<char, 21> start{};
  file.readAt(offset, std::span(start).first(std::min<std::uint64_t>(start.size(), left)));
  const std::string_view head(start.data(), start.size());
  if (isSkippableFrame(head)) {
    const std::uint64_t size = 8 + littleEndian(head.substr(4, 4));
    return size <= std::min(left, Member::kLargest) ? std::optional(Member{size, 0}) : std::nullopt;
  }
  const std::uint64_t stated = ZSTD_getFrameContentSize(head.data(), head.size());
  const bool statesSize = stated != ZSTD_CONTENTSIZE_UNKNOWN;
  if (!isDataFrame(head) || (statesSize && stated > Member::kLargest)) return std::nullopt;

  const auto flags = static_cast<std::uint8_t>(head[4]);
  const bool isOneSegment = (flags & 0x20) != 0;
  const int dictionaryBytes = std::array{0, 1, 2, 4}[flags & 3];
  const int sizeBytes = std::array{isOneSegment ? 1 : 0, 2, 4, 8}[flags >> 6];
  Member member{5U + (isOneSegment ? 0 : 1) + dictionaryBytes + sizeBytes, statesSize ? stated : 0};
  for (std::uint64_t block = 0; (block & 1) == 0;) {
    std::array<char, 3> bytes{};
    if (member.packedSize + bytes.size() > std::min(left, 2 * Member::kLargest)) return std::nullopt;
    file.readAt(offset + member.packedSize, bytes);
    block = littleEndian({bytes.data(), bytes.size()});
    const bool repeatsOneByte = (block >> 1 & 3) == 1;
    member.packedSize += bytes.size() + (repeatsOneByte ? 1 : block >> 3);
    if (!statesSize && block >> 3 != 0) member.size += ZSTD_BLOCKSIZE_MAX;
    if (member.size > Member::kLargest) return std::nullopt;
  }
  member.packedSize += (flags & 4) != 0 ? 4 : 0;  // the checksum
  return member.packedSize <= left ? std::optional(member) : std::nullopt;
}

}  // namespace

constexpr Codec kZstd{".zst",
                      [](std::string_view head) { return isDataFrame(head) || isSkippableFrame(head); },
                      [](std::unique_ptr<ByteStream> packed, const InputLabel& label,
                         std::uint64_t offset) -> std::unique_ptr<ByteStream> {
                        return std::make_unique<ZstdDecoder>(std::move(packed), label, offset);
                      },
                      packZstd, measureZstd};

}  // namespace sudoku
