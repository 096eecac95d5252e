#include "pipeline/support/lz_string.hpp"

#include <array>
#include <bit>
#include <unordered_map>
#include <vector>

#include "pipeline/support/text.hpp"

// The stream is a row of codes, each with its lowest bit first and just wide enough for the dictionary so
// far. Every code but the first adds an entry: the phrase before it, and its own first character.
namespace sudoku {
namespace {

constexpr std::string_view kBase64 = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

// The codes before those of the dictionary. A new character follows the first two, and becomes an entry.
constexpr std::size_t kNewByte = 0;
constexpr std::size_t kNewWord = 1;
constexpr std::size_t kEnd = 2;
constexpr std::size_t kFirstEntry = 3;

int widthFor(std::size_t codes) { return static_cast<int>(std::bit_width(codes - 1)); }

std::string toUtf8(std::u16string_view words) {
  std::string text;
  for (std::size_t i = 0; i < words.size(); ++i) {
    char32_t point = words[i];
    if (point >> 10 == 0x36 && i + 1 < words.size() && words[i + 1] >> 10 == 0x37)
      point = 0x10000 + ((point & 0x3ff) << 10 | (words[++i] & 0x3ff));
    appendCodePoint(text, point >> 11 == 0x1b ? 0xfffd : point);
  }
  return text;
}

}  // namespace

std::string packLzString(std::string_view text) {
  std::string base64;
  std::size_t digit = 0;
  int bits = 0;
  const auto put = [&](std::size_t value, int width) {
    for (int i = 0; i < width; ++i) {
      digit = digit << 1 | (value >> i & 1);
      if (++bits % 6 == 0) base64 += kBase64[digit % 64];
    }
  };

  std::array<std::size_t, 256> ofCharacter{};
  // By the code of a phrase and one more character.
  std::unordered_map<std::size_t, std::size_t> longer;
  std::size_t codes = kFirstEntry;
  const auto byteAt = [&](std::size_t at) { return static_cast<unsigned char>(text[at]); };
  // The entry that the last phrase began gets its code only after a new character has.
  std::optional<std::size_t> pending;
  for (std::size_t at = 0; at < text.size();) {
    const int width = widthFor(codes + (pending ? 1 : 0));
    const bool isNew = ofCharacter[byteAt(at)] == 0;
    if (isNew) {
      put(kNewByte, width);
      put(byteAt(at), 8);
      ofCharacter[byteAt(at)] = codes++;
    }
    if (pending) longer[*pending << 8 | byteAt(at)] = codes++;
    std::size_t code = ofCharacter[byteAt(at++)];
    for (; !isNew && at < text.size() && longer.contains(code << 8 | byteAt(at)); ++at)
      code = longer[code << 8 | byteAt(at)];
    if (!isNew) put(code, width);
    pending = code;
  }
  put(kEnd, widthFor(codes + (pending ? 1 : 0)));
  put(0, 6 - bits % 6);
  return base64.append((4 - base64.size() % 4) % 4, '=');
}

std::optional<std::string> unpackLzString(std::string_view base64, std::size_t limit) {
  std::size_t bit = 0;
  bool isDamaged = false;
  const auto take = [&](int width) {
    std::size_t value = 0;
    for (int i = 0; i < width; ++i, ++bit) {
      const std::size_t digit =
          bit / 6 < base64.size() ? kBase64.find(base64[bit / 6]) : std::string_view::npos;
      isDamaged |= digit == std::string_view::npos;
      value |= (digit >> (5 - bit % 6) & 1) << i;
    }
    return value;
  };

  // Each entry is a part of the text so far.
  struct Phrase {
    std::size_t start;
    std::size_t size;
  };
  std::u16string text;
  std::vector<Phrase> entries(kFirstEntry);
  for (std::optional<Phrase> last; text.size() <= limit;) {
    const std::size_t code = take(widthFor(entries.size() + (last ? 1 : 0)));
    if (isDamaged) break;
    if (code == kEnd) return toUtf8(text);
    const std::size_t start = text.size();
    if (code == kNewByte || code == kNewWord) {
      text += static_cast<char16_t>(take(code == kNewByte ? 8 : 16));
      entries.push_back({start, 1});
    }
    if (last) entries.push_back({last->start, last->size + 1});
    if (code >= entries.size()) break;
    // One by one, since the newest entry ends in the first character that is copied.
    for (std::size_t i = 0; code >= kFirstEntry && i < entries[code].size; ++i)
      text += text[entries[code].start + i];
    last = {start, text.size() - start};
  }
  return std::nullopt;
}

}  // namespace sudoku
