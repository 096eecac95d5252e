#include "pipeline/files/read/cell_text.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "pipeline/support/error.hpp"

namespace sudoku {
namespace {

struct Replacement {
  char32_t first;
  char32_t last;
  std::string_view plain;
};

constexpr std::array<Replacement, 19> kReplacements = {{
    {0xfeff, 0xfeff, ""},   // byte-order mark
    {0x200b, 0x200f, ""},   // zero-width and direction marks
    {0x00a0, 0x00a0, " "},  // spaces
    {0x2000, 0x200a, " "}, {0x202f, 0x202f, " "},
    {0x3000, 0x3000, " "}, {0x00b7, 0x00b7, "."},  // dots and squares that stand for a blank
    {0x2022, 0x2022, "."}, {0x22c5, 0x22c5, "."},
    {0x25a1, 0x25a1, "."}, {0x2026, 0x2026, "..."},  // what a word processor makes of three dots
    {0x2010, 0x2013, "-"},                           // dashes
    {0x2212, 0x2212, "-"}, {0x2018, 0x201f, "\""},   // curly quotes
    {0x2502, 0x2503, "|"},                           // upright parts of a frame
    {0x2506, 0x2507, "|"}, {0x250a, 0x250b, "|"},
    {0x2551, 0x2551, "|"}, {0x2500, 0x257f, "+"},  // its other parts
}};

}  // namespace

bool hasLettersForDigits(std::string_view text) {
  std::string cells = toLower(text.substr(0, kLongestGridText));
  std::erase_if(cells, [](char c) { return contains("/|, \n", c); });
  return cells.size() == kCellCount && consistsOf(cells, "abcdefghi.0_-") &&
         std::ranges::any_of(cells, isLetter);
}

std::string suggestShape(std::size_t cells, const Notation& notation) {
  for (int side = 4; side <= Shape::kMostSide && cells != notation.cellCount() && !notation.isOfAnswers();
       ++side) {
    if (std::cmp_equal(side * side, cells) && !shapesWithSide(side).empty())
      return formatMessage("; --shape {0}x{0} reads that size", side);
  }
  return {};
}

std::optional<Digit> parseLoneCell(std::string_view text, const Notation& notation) {
  text = trim(text);
  if (text.empty()) return kBlank;
  if (text.size() == 1 && notation.isCell(text[0])) return notation.digitOf(text[0]);
  const bool isNegative = text.starts_with("-1");
  const bool hasTens = notation.side() > 9 && text.size() > 1 && isDigit(text[0]) && isDigit(text[1]);
  const std::string_view whole = text.substr(0, isNegative || hasTens ? 2 : 1);
  std::string_view fraction = text.substr(whole.size());
  std::optional<std::size_t> number = isNegative ? 0 : parseNumber<std::size_t>(whole);
  // NumPy writes 12 as 1.200e+01, and a spreadsheet as 1.20E+01.
  if (notation.side() > 9 && text.starts_with("1.") && (text.ends_with("e+01") || text.ends_with("E+01")) &&
      text.size() > 7 && isDigit(text[2])) {
    number = 10 + (text[2] - '0');
    fraction = text.find_first_not_of('0', 3) == text.size() - 4 ? "" : fraction;
  }
  const bool isWholeNumber = fraction.empty() || (fraction.size() > 1 && contains(".,", fraction[0]) &&
                                                  consistsOf(fraction.substr(1), "0eE+"));
  if (number && !isNegative && notation.isSymbol('0')) ++*number;
  if (isWholeNumber && number && *number <= notation.side()) return static_cast<Digit>(*number);
  if (isOneOf(text, {"NA", "<NA>", "NaN", "nan", "null", "NULL", "None"})) return kBlank;
  return std::nullopt;
}

std::string_view toPlainText(std::string_view text, std::string& storage) {
  // DOS ends a text file with Ctrl-Z.
  if (text.ends_with('\x1a')) text.remove_suffix(1);
  if (std::ranges::all_of(text, isAscii)) return text;

  storage.clear();
  while (!text.empty()) {
    const CodePoint point = firstCodePoint(text);
    const std::size_t size = std::max<std::size_t>(point.size, 1);
    const auto covers = [&](const Replacement& each) {
      return each.first <= point.value && point.value <= each.last;
    };
    const auto* known = point.size < 2 ? kReplacements.end() : std::ranges::find_if(kReplacements, covers);
    if (constexpr char32_t kFullWidthShift = 0xfee0; point.value > 0xff00 && point.value <= 0xff5e) {
      storage += static_cast<char>(point.value - kFullWidthShift);
    } else {
      storage += known != kReplacements.end() ? known->plain : text.substr(0, size);
    }
    text.remove_prefix(size);
  }
  return storage;
}

bool isComment(std::string_view line) {
  const bool isFence =
      line.starts_with("```") && line.size() < 16 && consistsOf(line.substr(3), "abcdefghijklmnopqrstuvwxyz");
  return isFence || line.starts_with('#') || line.starts_with("//") || line.starts_with('%');
}

std::string describeCharacter(std::string_view text) {
  const CodePoint point = firstCodePoint(text);
  if (point.size == 0 || point.value < 0x20)
    return fmt::format("the byte {:#04x}", static_cast<unsigned>(point.value));
  return excerpt(text.substr(0, point.size));
}

}  // namespace sudoku
