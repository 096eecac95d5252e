#include "pipeline/files/read/text/unsupported.hpp"

#include <algorithm>
#include <array>

#include "pipeline/files/read/cell_text.hpp"
#include "pipeline/files/read/grid_scanner.hpp"
#include "pipeline/files/read/text/block_row.hpp"
#include "pipeline/support/error.hpp"

namespace sudoku {
namespace {

struct Signature {
  /// In lower case.
  std::string_view start;
  std::string_view description;
};

constexpr std::string_view kXml =
    "XML (as of OpenSudoku), which is not supported; export the puzzles as text";

constexpr auto kSignatures = std::to_array<Signature>({
    {"<!doctype html", "an HTML page, not a puzzle file; a download may have failed"},
    {"<html", "an HTML page, not a puzzle file; a download may have failed"},
    {"<?xml", kXml},
    {"version https://git-lfs", "a Git LFS pointer, not the file itself; run 'git lfs pull'"},
    {"pk\x03\x04", "a zip archive inside others; unpack it"},
    {"\xd0\xcf\x11\xe0", "an old Excel or Word file; save it as CSV or text"},
    {"par1\x15",
     "a Parquet file, which is not supported; in Python, pandas.read_parquet(FILE).to_csv('x.csv') converts "
     "it"},
    {"arrow1",
     "an Arrow or Feather file, which is not supported; in Python, pandas.read_feather(FILE).to_csv('x.csv') "
     "converts it"},
    {"\x89hdf", "an HDF5 file, which is not supported; save its arrays with numpy.savez"},
    {"sqlite format 3",
     "an SQLite database; pipe its table in with 'sqlite3 -csv -header FILE QUERY | sudoku ...'"},
    {"\x80\x04\x95", "a Python pickle, which is not supported; save it with numpy.save, or as CSV or JSON"},
    {"\x80\x05\x95", "a Python pickle, which is not supported; save it with numpy.save, or as CSV or JSON"},
    {"\xfd\x37zxz", "xz data; pipe it in with 'xzcat FILE | sudoku ...'"},
    {"\x04\x22m\x18", "lz4 data; pipe it in with 'lz4cat FILE | sudoku ...'"},
    {"7z\xbc\xaf", "a 7-Zip archive; pipe it in with '7z x -so FILE | sudoku ...'"},
    {"rar!\x1a", "a RAR archive; unpack it"},
    {"%pdf-", "a PDF document, not a puzzle file"},
    {"{\\rtf", "an RTF document; save it as plain text"},
    {"\x89png", "a PNG picture, not a puzzle file"},
    {"\xff\xd8\xff", "a JPEG picture, not a puzzle file"},
});

/// It opens with a tag that holds no puzzle, and closes one.
bool isXml(std::string_view text) {
  text = trim(text);
  const std::string_view line = trim(text.substr(0, text.find('\n')));
  return line.size() > 2 && line[0] == '<' && (isLetter(line[1]) || line[1] == '!') && line.ends_with('>') &&
         (contains(text, "</") || contains(text, "/>")) && !scanForGrid(line, Notation::classic()).isPuzzle();
}

std::vector<std::string_view> cellWords(std::string_view line) {
  return splitWhere(line.substr(0, kLongestGridText), [](char c) { return contains(" \t,;|", c); });
}

bool isMostlyCells(std::string_view text) {
  return 3 * static_cast<std::size_t>(std::ranges::count_if(text, isCellCharacter)) > text.size();
}

std::string describeOtherSide(std::size_t side) {
  return side > Shape::kMostSide
             ? fmt::format("a {0}x{0} grid; the largest that is supported is 16x16", side)
             : formatMessage("a {0}x{0} grid, or a damaged 9x9 one; if it is {0}x{0}, use --shape {0}x{0}",
                             side);
}

/// What one line shows, if it can only be one thing.
std::string describeLine(std::string_view line) {
  const std::string_view word = line.substr(0, line.find_first_of(" \t,;"));
  if (line.starts_with("3x3") && contains(word, ':') && !contains(word, ":k:")) {
    return "game IDs of Simon Tatham's Solo, which are not supported; export the puzzles as text";
  }
  if (!isMostlyCells(word) || word.find_first_of("123456789") == std::string_view::npos) return {};
  for (const std::size_t side : {12, 16, 25}) {
    if (word.size() == side * side) return describeOtherSide(side);
  }
  return {};
}

/// What a line suggests, if the lines around it suggest the same.
std::string describeRow(std::string_view line) {
  if (scanBlockRow(line, {'_'}, Notation::classic()).kind == BlockRow::Kind::Frame) return {};
  const std::vector<std::string_view> words = cellWords(line);
  if (words.empty() || contains(line, '=') ||
      !std::ranges::all_of(words, [](auto word) { return word.size() == 1 || isMostlyCells(word); }))
    return {};
  const std::size_t longest = std::ranges::max(words, {}, &std::string_view::size).size();
  const bool onlyDigits = line.find_first_of("0._") == std::string_view::npos;

  if (words.size() == 9 && longest > 1 && onlyDigits)
    return "a grid of pencil marks, which is not supported; write them as one line of 729 characters";
  const bool isPacked = line.size() <= 13 && contains(line, ' ');
  if (onlyDigits && std::ranges::count(line, '|') >= 2 && (isPacked || contains(line, "   "))) {
    return "a framed grid with spaces for blanks, which is ambiguous; write . or 0 for a blank";
  }
  for (const int side : {9, 12, 16}) {
    const auto separatesRow = [&](char c) { return std::ranges::count(line, c) == side - 1; };
    if (std::ranges::none_of(std::string_view(",;\t"), separatesRow) || longest > (side > 9 ? 2U : 1U) ||
        (side > 9 && std::ssize(words) == side))
      continue;
    return fmt::format(
        "a {0}x{0} sheet with empty cells, in which an empty row and the gap between two grids look the "
        "same; write 0 for a blank",
        side);
  }
  for (const std::size_t side : {4, 6, 12, 16, 25}) {
    const bool packed = words.size() == 1 && (longest == side || longest == side * side);
    if (packed || (words.size() == side && longest <= 2)) return describeOtherSide(side);
  }
  return {};
}

}  // namespace

void refuseBySignature(std::string_view bytes) {
  const std::string start = toLower(trim(bytes.substr(0, 256)));
  for (const Signature& signature : kSignatures) {
    if (start.starts_with(signature.start)) throw Error("this is {}", signature.description);
  }
  if (isXml(bytes)) throw Error("this is {}", kXml);
  if (start.starts_with("bzh") && start.find("1ay&sy") == 4)
    throw Error("this is bzip2 data; pipe it in with 'bzcat FILE | sudoku ...'");
  if (bytes.size() > 262 && bytes.substr(257, 5) == "ustar")
    throw Error("this is a tar archive; pipe its file in with 'tar -xOf FILE | sudoku ...'");
}

void refuseByShape(const Head& head) {
  constexpr int kRowsToBeSure = 3;
  std::vector<std::string> suggestions;
  std::string storage;
  std::string_view text = head.wholeLines();
  for (int lines = 0; !text.empty() && lines < 200; ++lines) {
    const std::string_view line = trim(toPlainText(takeLine(text), storage));
    if (isComment(line)) continue;
    if (scanForGrid(line, Notation::classic()).isPuzzle() ||
        scanBlockRow(line, {}, Notation::classic()).kind == BlockRow::Kind::Row)
      return;
    if (const std::string shape = describeLine(line); !shape.empty()) throw Error("this holds {}", shape);
    if (std::string shape = describeRow(line); !shape.empty()) suggestions.push_back(std::move(shape));
  }
  for (const std::string& shape : suggestions) {
    if (std::ranges::count(suggestions, shape) >= kRowsToBeSure) throw Error("this holds {}", shape);
  }
}

}  // namespace sudoku
