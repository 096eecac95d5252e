#pragma once

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "pipeline/support/buffer.hpp"

// Small tools for text. None depends on the locale.
namespace sudoku {

constexpr bool isDigit(char c) { return c >= '0' && c <= '9'; }
constexpr bool isLetter(char c) { return (c | 0x20) >= 'a' && (c | 0x20) <= 'z'; }
constexpr bool isSpace(char c) { return c == ' ' || (c >= '\t' && c <= '\r'); }
constexpr bool isAscii(char c) { return static_cast<unsigned char>(c) < 0x80; }
constexpr bool contains(std::string_view text, char c) { return text.find(c) != std::string_view::npos; }
constexpr bool contains(std::string_view text, std::string_view part) {
  return text.find(part) != std::string_view::npos;
}

constexpr bool consistsOf(std::string_view text, std::string_view characters) {
  return text.find_first_not_of(characters) == std::string_view::npos;
}

constexpr bool isOneOf(std::string_view word, std::initializer_list<std::string_view> words) {
  return std::ranges::find(words, word) != words.end();
}

constexpr std::string_view trim(std::string_view text) {
  while (!text.empty() && isSpace(text.front())) text.remove_prefix(1);
  while (!text.empty() && isSpace(text.back())) text.remove_suffix(1);
  return text;
}

constexpr std::string_view withoutByteOrderMark(std::string_view text) {
  return text.substr(text.starts_with("\xef\xbb\xbf") ? 3 : 0);
}

/// Takes the first line from `text`, and returns it without its line feed.
constexpr std::string_view takeLine(std::string_view& text) {
  const std::string_view line = text.substr(0, text.find('\n'));
  text.remove_prefix(std::min(text.size(), line.size() + 1));
  return line;
}

/// The number that all of `text` spells, if it does.
template <class Number>
std::optional<Number> parseNumber(std::string_view text) {
  Number value{};
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  return error == std::errc() && end == text.data() + text.size() ? std::optional(value) : std::nullopt;
}

/// Up to eight bytes as a number, the lowest first.
constexpr std::uint64_t littleEndian(std::string_view bytes) {
  std::uint64_t number = 0;
  for (std::size_t i = bytes.size(); i-- > 0;) number = number << 8 | static_cast<unsigned char>(bytes[i]);
  return number;
}

/// The same with the highest first.
constexpr std::uint64_t bigEndian(std::string_view bytes) {
  std::uint64_t number = 0;
  for (const char c : bytes) number = number << 8 | static_cast<unsigned char>(c);
  return number;
}

/// "1,234,567".
std::string withCommas(std::uint64_t number);

std::string toLower(std::string_view text);
std::vector<std::string_view> split(std::string_view text, char separator);

/// The parts that are not empty.
template <class IsSeparator>
std::vector<std::string_view> splitWhere(std::string_view text, IsSeparator isSeparator) {
  std::vector<std::string_view> words;
  while (!text.empty()) {
    const std::string_view word = text.substr(0, std::ranges::find_if(text, isSeparator) - text.begin());
    if (!word.empty()) words.push_back(word);
    text.remove_prefix(std::min(text.size(), word.size() + 1));
  }
  return words;
}

struct CodePoint {
  char32_t value;
  /// In bytes. 0 if the text does not start with valid UTF-8.
  std::size_t size;
};

/// `text` must not be empty.
CodePoint firstCodePoint(std::string_view text);

/// `text` must be UTF-8.
std::u32string codePointsOf(std::string_view text);

/// As UTF-8.
void appendCodePoint(std::string& text, char32_t point);

/// Safe for a terminal: control characters and stray bytes become escapes such as `\x1b`.
std::string printable(std::string_view text);

/// In quotes for a message, and cut short if it is long.
std::string excerpt(std::string_view text);
/// The same for a list of names: "'a', 'b' and 79 more".
std::string excerpts(const std::vector<std::string>& names);

}  // namespace sudoku
