#include "pipeline/files/read/f_puzzles_link.hpp"

#include <fmt/ranges.h>

#include "pipeline/files/read/f_puzzles.hpp"
#include "pipeline/files/read/record_reader.hpp"
#include "pipeline/files/read/value_scanner.hpp"
#include "pipeline/support/lz_string.hpp"

namespace sudoku {
namespace {

/// The base64 with which `text` starts. A link may escape its signs, and a mailer turn each plus into a
/// space.
std::string takeBase64(std::string_view text) {
  std::string base64;
  for (std::size_t at = 0; at < text.size(); ++at) {
    char c = text[at];
    if (unsigned char escaped = 0;
        c == '%' && at + 2 < text.size() &&
        std::from_chars(&text[at + 1], &text[at + 2] + 1, escaped, 16).ec == std::errc()) {
      c = static_cast<char>(escaped);
      at += 2;
    }
    if (!isLetter(c) && !isDigit(c) && !contains("+/ ", c)) break;
    base64 += c == ' ' ? '+' : c;
  }
  return base64;
}

ScannedText scanDocument(const std::string& json) {
  JsonParser parser(JsonParser::Large::Cut);
  const Json* document = parser.parse(json);
  if (document == nullptr || !isFPuzzle(*document))
    return ScannedText::damaged("this link holds something other than an f-puzzles grid");
  ScannedText scanned = scanVariant([&] { return readFPuzzle(*document); });
  std::vector<std::string_view> credits;
  for (const std::string_view key : {"title", "author"}) {
    if (const Json* credit = document->find(key); credit != nullptr && credit->isSet())
      credits.push_back(credit->text);
  }
  scanned.note = fmt::format("{}", fmt::join(credits, " by "));
  if (const Json* stated = document->find("solution"); stated != nullptr && !stated->isScalar()) {
    if (const ScannedText solution = scanValue(*stated, Notation::classic()); solution.isCompleteGrid())
      scanned.solution = solution.puzzle;
  }
  return scanned;
}

}  // namespace

std::optional<ScannedText> scanLink(std::string_view text) {
  // Every JSON object starts like this once it is compressed.
  const std::size_t start = text.find("N4I");
  const std::string_view before = text.substr(0, start);
  const bool isToPlayer = contains(before, "f-puzzles.com/?") || contains(before, "sudokupad.app/") ||
                          contains(before, "crackingthecryptic.com/sudoku");
  const bool isCompressed =
      start != std::string_view::npos && text.size() > start + 40 &&
      (trim(before).empty() || before.ends_with("load=") || before.ends_with("fpuzzles"));
  if (!isCompressed) {
    if (!isToPlayer || !isLink(trim(text))) return std::nullopt;
    // It is meant for a puzzle, but a column of such links is only their source.
    return ScannedText::damaged(
        "this link holds no f-puzzles grid: it is a short link, or in SudokuPad's own format; open it in "
        "f-puzzles, and export the full link",
        0.1);
  }
  const std::string_view rest = text.substr(start);
  if (contains(rest, "load=N4I") || contains(rest, "fpuzzlesN4I"))
    return ScannedText::damaged("more than one puzzle on a line");
  const std::optional<std::string> json = unpackLzString(takeBase64(rest), kLongestRecord);
  return json ? scanDocument(*json)
              : ScannedText::damaged(
                    "this link is cut short or damaged, or holds more than the limit of 1 MiB");
}

}  // namespace sudoku
