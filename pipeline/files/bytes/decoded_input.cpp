#include "pipeline/files/bytes/decoded_input.hpp"

#include <iconv.h>

#include <cstdint>
#include <utility>

#include "pipeline/files/bytes/decoder.hpp"
#include "pipeline/support/error.hpp"

namespace sudoku {
namespace {

using namespace std::string_view_literals;

class UnicodeDecoder final : public Decoder {
 public:
  UnicodeDecoder(std::unique_ptr<ByteStream> wide, const std::string& name, const char* encoding)
      : Decoder(std::move(wide), name, encoding), converter_(iconv_open("UTF-8", encoding)) {
    if (reinterpret_cast<std::intptr_t>(converter_) == -1)
      throwSystemError(fmt::format("convert the {} of", encoding), name);
  }
  ~UnicodeDecoder() override { iconv_close(converter_); }

 private:
  void decode(std::span<char>& input, std::span<char>& output) override {
    char* from = input.data();
    char* to = output.data();
    std::size_t inputLeft = input.size();
    std::size_t outputLeft = output.size();
    const bool failed =
        iconv(converter_, &from, &inputLeft, &to, &outputLeft) == static_cast<std::size_t>(-1);
    input = input.last(inputLeft);
    output = output.last(outputLeft);
    if (failed && errno == EILSEQ) reportDamage("an invalid character");
  }

  iconv_t converter_;
};

/// Turns each CR, and each CRLF, into a line feed.
class CarriageReturnDecoder final : public Decoder {
 public:
  CarriageReturnDecoder(std::unique_ptr<ByteStream> text, const std::string& name)
      : Decoder(std::move(text), name, "text") {}

 private:
  void decode(std::span<char>& input, std::span<char>& output) override {
    for (; !input.empty() && !output.empty(); input = input.subspan(1)) {
      const char c = input.front();
      if (std::exchange(afterCr_, c == '\r') && c == '\n') continue;
      output.front() = c == '\r' ? '\n' : c;
      output = output.subspan(1);
    }
  }

  bool afterCr_ = false;
};

/// By a byte-order mark, or by the zero bytes that ASCII characters have in it. Null for anything else.
const char* detectWideEncoding(std::string_view head) {
  if (head.starts_with("\xff\xfe\0\0"sv)) return "UTF-32LE";
  if (head.starts_with("\0\0\xfe\xff"sv)) return "UTF-32BE";
  if (head.starts_with("\xff\xfe")) return "UTF-16LE";
  if (head.starts_with("\xfe\xff")) return "UTF-16BE";
  if (head.size() < 4) return nullptr;
  const auto isText = [](char c) { return isSpace(c) || (c >= ' ' && c <= '~'); };
  if (isText(head[0]) && head[1] == 0 && isText(head[2]) && head[3] == 0) return "UTF-16LE";
  if (head[0] == 0 && isText(head[1]) && head[2] == 0 && isText(head[3])) return "UTF-16BE";
  return nullptr;
}

}  // namespace

void DecodedInput::unpack() {
  // Twice, because a download may compress a file that already is.
  for (int layer = 0; layer < 2; ++layer) {
    const Codec* codec = codecOfContent(head(4));
    if (codec == nullptr) break;
    const bool isOutermost = wrapping_.empty();
    replaceStream(codec->unpack(release(0), label_, 0), "compressed");
    if (isOutermost) onlyCodec_ = codec;
  }
}

void DecodedInput::decodeText() {
  if (const char* encoding = detectWideEncoding(head(4)))
    replaceStream(std::make_unique<UnicodeDecoder>(release(0), name(), encoding), encoding);
  if (endsLinesWithLoneCr())
    replaceStream(std::make_unique<CarriageReturnDecoder>(release(0), name()), "text whose lines end in CR");
}

bool DecodedInput::endsLinesWithLoneCr() {
  constexpr std::size_t kFarEnough = std::size_t{64} << 10;
  while (true) {
    const std::string_view text = std::string_view(head_).substr(0, kFarEnough);
    const std::size_t end = text.find_first_of("\r\n");
    const std::size_t after = text.find_first_not_of('\r', end);
    // A binary file must keep its bytes, so that its signature is recognised.
    if (after != std::string::npos) return text[after] != '\n' && !contains(text.substr(0, end), '\0');
    if (hasEnded_ || text.size() == kFarEnough) return false;
    readMore(2 * head_.size());
  }
}

std::string_view DecodedInput::head(std::size_t size) {
  while (!hasEnded_ && head_.size() < size) readMore(std::min(size, 4 * head_.size()));
  return std::string_view(head_).substr(0, size);
}

std::string_view DecodedInput::headLines(std::size_t count, std::size_t size) {
  std::size_t end = 0;
  while (count > 0 && end < size) {
    const std::size_t lineEnd = head_.find('\n', end);
    if (lineEnd != std::string::npos) {
      end = lineEnd + 1;
      --count;
    } else {
      if (hasEnded_) return head(size);
      end = head_.size();
      readMore(2 * head_.size());
    }
  }
  return head(std::min(end, size));
}

void DecodedInput::readMore(std::size_t size) {
  constexpr std::size_t kFirstRead = 4096;
  try {
    hasEnded_ = !readUpTo(*stream_, head_, std::max(size, kFirstRead));
  } catch (const Error&) {
    damage_ = std::current_exception();
    hasEnded_ = true;
  }
}

void DecodedInput::throwDamage() const {
  if (damage_) std::rethrow_exception(damage_);
}

void DecodedInput::replaceStream(std::unique_ptr<ByteStream> stream, std::string_view wrapping) {
  stream_ = std::move(stream);
  head_.clear();
  hasEnded_ = false;
  damage_ = nullptr;
  onlyCodec_ = nullptr;
  if (wrapping_.empty()) wrapping_ = wrapping;
}

std::unique_ptr<ByteStream> DecodedInput::release(std::size_t offset) {
  const auto fail = [damage = damage_](std::span<char>, Wait) -> std::size_t {
    std::rethrow_exception(damage);
  };
  if (damage_) return prepend(head_.substr(offset), makeStream(fail));
  return prepend(head_.substr(offset), hasEnded_ ? nullptr : std::move(stream_));
}

std::shared_ptr<Spool> DecodedInput::spool() {
  if (file_ != nullptr && file_->size() && wrapping_.empty()) return std::make_shared<Spool>(name(), *file_);
  return std::make_shared<Spool>(name(), release(0));
}

}  // namespace sudoku
