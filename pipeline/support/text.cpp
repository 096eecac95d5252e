#include "pipeline/support/text.hpp"

#include <bit>

namespace sudoku {

std::string withCommas(std::uint64_t number) {
  return number < 1000 ? std::to_string(number)
                       : fmt::format("{},{:03}", withCommas(number / 1000), number % 1000);
}

std::string toLower(std::string_view text) {
  std::string lower(text);
  for (char& c : lower) c = isLetter(c) ? static_cast<char>(c | 0x20) : c;
  return lower;
}

std::vector<std::string_view> split(std::string_view text, char separator) {
  std::vector<std::string_view> parts;
  while (true) {
    const std::size_t end = text.find(separator);
    parts.push_back(text.substr(0, end));
    if (end == std::string_view::npos) return parts;
    text.remove_prefix(end + 1);
  }
}

CodePoint firstCodePoint(std::string_view text) {
  const auto lead = static_cast<unsigned char>(text.front());
  if (lead < 0x80) return {lead, 1};
  const CodePoint invalid{lead, 0};
  const auto size = static_cast<std::size_t>(std::countl_one(lead));
  if (size < 2 || size > 4 || size > text.size()) return invalid;

  char32_t value = lead & (0x7fU >> size);
  for (const char next : text.substr(1, size - 1)) {
    if ((next & 0xc0) != 0x80) return invalid;
    value = value << 6 | (next & 0x3f);
  }
  const char32_t least = size == 2 ? 0x80 : size == 3 ? 0x800 : 0x10000;
  const bool isSurrogate = value >= 0xd800 && value < 0xe000;
  return value < least || value > 0x10ffff || isSurrogate ? invalid : CodePoint{value, size};
}

std::u32string codePointsOf(std::string_view text) {
  std::u32string points;
  for (; !text.empty(); text.remove_prefix(std::max<std::size_t>(firstCodePoint(text).size, 1)))
    points += firstCodePoint(text).value;
  return points;
}

void appendCodePoint(std::string& text, char32_t point) {
  const int following = point < 0x80 ? 0 : point < 0x800 ? 1 : point < 0x10000 ? 2 : 3;
  text += static_cast<char>(following == 0 ? point : 0xff80 >> following | point >> 6 * following);
  for (int i = following - 1; i >= 0; --i) text += static_cast<char>(0x80 | (point >> 6 * i & 0x3f));
}

std::string printable(std::string_view text) {
  std::string safe;
  while (!text.empty()) {
    const auto [value, size] = firstCodePoint(text);
    const bool turnsText = (value >= 0x2028 && value <= 0x202e) || (value >= 0x2066 && value <= 0x2069);
    if (size == 0 || value < 0x20 || (value >= 0x7f && value < 0xa0)) {
      safe += fmt::format("\\x{:02x}", static_cast<unsigned>(value));
    } else if (turnsText) {
      safe += fmt::format("\\u{:04x}", static_cast<unsigned>(value));
    } else {
      safe += text.substr(0, size);
    }
    text.remove_prefix(std::max<std::size_t>(size, 1));
  }
  return safe;
}

std::string excerpt(std::string_view text) {
  constexpr std::size_t kLongest = 40;
  std::size_t size = std::min(text.size(), kLongest);
  // Not in the middle of a character, which has up to three further bytes.
  while (size < text.size() && size > kLongest - 3 && (text[size] & 0xc0) == 0x80) --size;
  return fmt::format("'{}{}'", text.substr(0, size), size < text.size() ? "..." : "");
}

std::string excerpts(const std::vector<std::string>& names) {
  constexpr std::size_t kMost = 12;
  std::string list;
  for (std::size_t i = 0; i < std::min(names.size(), kMost); ++i)
    list += (i > 0 ? ", " : "") + excerpt(names[i]);
  return names.size() > kMost ? fmt::format("{} and {} more", list, names.size() - kMost) : list;
}

}  // namespace sudoku
