// gzip, by ISA-L. What we write is BGZF (section 4.1 of the SAM format specification): plain gzip members
// whose headers state their size.

#include <isa-l/igzip_lib.h>

#include <array>

#include "pipeline/files/bytes/compression.hpp"
#include "pipeline/files/bytes/decoder.hpp"
#include "pipeline/support/error.hpp"

namespace sudoku {
namespace {

using namespace std::string_view_literals;

/// Two more bytes follow: the member's size less one.
constexpr std::string_view kBgzfHeader = "\x1f\x8b\x08\x04\0\0\0\0\0\xff\x06\0BC\x02\0"sv;
constexpr std::size_t kBgzfHeaderSize = kBgzfHeader.size() + 2;
constexpr std::size_t kLargestBgzfMember = 0x10000;
/// So much fits into a member even if it does not shrink.
constexpr std::size_t kBgzfContent = 0xff00;

std::uint8_t* bytesOf(char* text) { return reinterpret_cast<std::uint8_t*>(text); }

class GzipDecoder final : public MemberDecoder {
 public:
  GzipDecoder(std::unique_ptr<ByteStream> packed, const InputLabel& label, std::uint64_t offset)
      : MemberDecoder(std::move(packed), label, "gzip", kBgzfHeader.substr(0, 3), offset) {
    extra_.resize(0xffff);
  }

 private:
  bool startMember(char first) override {
    if (first != kBgzfHeader.front()) return false;
    isal_inflate_init(&state_);
    isal_gzip_header_init(&header_);
    header_.extra = bytesOf(extra_.data());
    header_.extra_buf_len = static_cast<std::uint32_t>(extra_.size());
    isInHeader_ = true;
    return true;
  }

  bool lacksEndMark() const override {
    return header_.extra_len >= 6 && view(extra_).starts_with(kBgzfHeader.substr(12)) && state_.total_out > 0;
  }

  bool decodeMember(std::span<char>& input, std::span<char>& output) override {
    state_.next_in = bytesOf(input.data());
    state_.avail_in = static_cast<std::uint32_t>(input.size());
    state_.next_out = bytesOf(output.data());
    state_.avail_out = static_cast<std::uint32_t>(output.size());
    // The header is read apart, because `isal_inflate` forgets one that arrives in pieces.
    state_.crc_flag = ISAL_GZIP_NO_HDR_VER;
    const int result = isInHeader_ ? isal_read_gzip_header(&state_, &header_) : isal_inflate(&state_);
    // After an error it may give back more than it was given.
    input = input.last(std::min<std::size_t>(state_.avail_in, input.size()));
    output = output.last(state_.avail_out);
    if (result < 0) reportDamage(result == ISAL_INCORRECT_CHECKSUM ? "a wrong checksum" : "invalid data");
    if (result == ISAL_DECOMP_OK) isInHeader_ = false;
    return state_.block_state == ISAL_BLOCK_FINISH;
  }

  inflate_state state_{};
  isal_gzip_header header_{};
  Buffer extra_;
  bool isInHeader_ = true;
};

void packGzip(std::string_view bytes, Buffer& packed) {
  struct Scratch {
    isal_zstream stream;
    std::array<std::uint8_t, ISAL_DEF_LVL1_MEDIUM> tables;
  };
  thread_local const auto kScratch = std::make_unique_for_overwrite<Scratch>();
  isal_zstream& stream = kScratch->stream;
  do {
    const std::string_view content = bytes.substr(0, kBgzfContent);
    bytes.remove_prefix(content.size());
    char* member = extend(packed, kLargestBgzfMember);
    isal_deflate_stateless_init(&stream);
    stream.level = 1;
    stream.level_buf = kScratch->tables.data();
    stream.level_buf_size = ISAL_DEF_LVL1_MEDIUM;
    stream.gzip_flag = IGZIP_GZIP_NO_HDR;
    stream.end_of_stream = 1;
    stream.next_in = bytesOf(const_cast<char*>(content.data()));
    stream.avail_in = static_cast<std::uint32_t>(content.size());
    stream.next_out = bytesOf(member + kBgzfHeaderSize);
    stream.avail_out = kLargestBgzfMember - kBgzfHeaderSize;
    if (const int result = isal_deflate_stateless(&stream); result != COMP_OK)
      throw Error("gzip: error {}", result);

    const std::size_t size = kBgzfHeaderSize + stream.total_out;
    kBgzfHeader.copy(member, kBgzfHeader.size());
    member[kBgzfHeaderSize - 2] = static_cast<char>(size - 1);
    member[kBgzfHeaderSize - 1] = static_cast<char>((size - 1) >> 8);
    packed.resize(packed.size() - kLargestBgzfMember + size);
  } while (!bytes.empty());
}

std::optional<Member> measureGzip(const InputFile& file, std::uint64_t offset) {
  std::array<char, kBgzfHeaderSize> bytes{};
  if (file.size() < offset + bytes.size()) return std::nullopt;
  file.readAt(offset, bytes);
  const std::string_view header(bytes.data(), bytes.size());
  // The time and the system, in between, may be any.
  if (!header.starts_with(kBgzfHeader.substr(0, 4)) || !header.substr(10).starts_with(kBgzfHeader.substr(10)))
    return std::nullopt;
  const std::uint64_t size = littleEndian(header.substr(kBgzfHeader.size())) + 1;
  if (size < kBgzfHeaderSize || file.size() < offset + size) return std::nullopt;
  return Member{size, kLargestBgzfMember};
}

}  // namespace

constexpr Codec kGzip{".gz", [](std::string_view head) { return head.starts_with("\x1f\x8b"); },
                      [](std::unique_ptr<ByteStream> packed, const InputLabel& label,
                         std::uint64_t offset) -> std::unique_ptr<ByteStream> {
                        return std::make_unique<GzipDecoder>(std::move(packed), label, offset);
                      },
                      packGzip, measureGzip};

}  // namespace sudoku
