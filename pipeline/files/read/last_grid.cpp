#include "pipeline/files/read/last_grid.hpp"

#include <algorithm>
#include <span>

#include "pipeline/files/read/cell_text.hpp"
#include "pipeline/support/text.hpp"

namespace sudoku {
namespace {

using Words = std::span<const std::string_view>;
/// A digit, `kBlank` or `kNoDigit` for each cell.
using Cells = std::u8string;
constexpr Digit kNoDigit = 0xff;

bool isInReplyWord(char c) { return isLetter(c) || isCellCharacter(c) || !isAscii(c); }
bool isNumeral(std::string_view word) { return !word.empty() && std::ranges::all_of(word, isDigit); }

/// What one line holds.
struct ReplyLine {
  /// A gap is empty, a ruler or a fence. Numbers are cells that make neither a row nor a grid.
  enum class Kind { Prose, Gap, Numbers, Row, Grid };

  Kind kind = Kind::Prose;
  Cells cells = {};
  /// Of a row: the bare number before it, if any.
  std::size_t label = 0;
  bool followsProse = false;
  bool followsGap = false;
};

class LineParser {
 public:
  explicit LineParser(const Notation& notation) : notation_(notation), side_(notation.side()) {
    for (std::size_t byte = 0; byte < kinds_.size(); ++byte) {
      const auto c = static_cast<char>(byte);
      kinds_[byte] = notation.isCell(c) || isDigit(c) || c == '|' || !isAscii(c) ? kMayBeCell
                     : isLetter(c)                                               ? kOfProse
                                                                                 : 0;
    }
  }

  ReplyLine parse(std::string_view line) {
    // Most lines are prose, and have too few cells between any two letters for a row.
    std::size_t cells = 0;
    bool hasText = false;
    for (std::size_t run = 0; const char c : line) {
      const std::uint8_t kind = kinds_[static_cast<unsigned char>(c)];
      run = (run + (kind & kMayBeCell)) * (kind == kOfProse ? 0 : 1);
      cells = std::max(cells, run);
      hasText |= kind == kOfProse;
    }
    line = trim(line);
    if (line.starts_with("```") && cells < side_) return {ReplyLine::Kind::Gap};
    if (cells < side_ && hasText && !contains(line, '\\') && !contains(line, '<') &&
        !contains(line, "null") && !contains(line, "None"))
      return {};
    line = toPlainText(line, plain_);
    if (contains(line, '-') &&
        (consistsOf(line, "-+|:=") || (contains(line, "--") && consistsOf(line, "-+|:= "))))
      return {ReplyLine::Kind::Gap};
    // Stars are emphasis, unless only as blanks do they make a row or a grid.
    ReplyLine parsed = read(tidy(line, false));
    if (parsed.kind >= ReplyLine::Kind::Row || !contains(line, '*')) return parsed;
    ReplyLine starred = read(tidy(line, true));
    return starred.kind >= ReplyLine::Kind::Row ? starred : parsed;
  }

 private:
  static constexpr std::uint8_t kMayBeCell = 1;
  static constexpr std::uint8_t kOfProse = 2;

  /// A stretch of `words_` that are all cells.
  struct Segment {
    std::size_t first;
    std::size_t size;
    bool followsProse;
  };

  /// Without the commands of LaTeX and HTML, and with a dot in each empty field of a table's row.
  std::string_view tidy(std::string_view line, bool keepsStars) {
    const auto bars = static_cast<std::size_t>(std::ranges::count(line, '|'));
    const bool isTableRow = line.starts_with('|') && (bars == side_ + 1 || bars == side_ + 2);
    tidy_.clear();
    for (std::size_t at = 0; at < line.size(); ++at) {
      const char c = line[at];
      if (c == '*' && !keepsStars) continue;
      if (c == '|' && isTableRow && trim(tidy_).ends_with('|')) tidy_ += '.';
      tidy_ += c;
      if (line.substr(at).starts_with("\\color{") || line.substr(at).starts_with("\\textcolor{"))
        at = std::min(line.find('}', at), line.size() - 1);
      if (c == '<' && line.substr(at).starts_with("</")) ++at;
      while ((c == '\\' || c == '<') && at + 1 < line.size() && isLetter(line[at + 1])) ++at;
    }
    return tidy_;
  }

  bool isCellWord(std::string_view word) const {
    // The name of a column, though C may be a symbol.
    if (word.size() <= 3 && contains("cC", word[0]) && isNumeral(word.substr(1))) return false;
    return std::ranges::all_of(word, [&](char c) { return notation_.isCell(c) || isDigit(c); }) ||
           (word.size() == 4 && parseLoneCell(word, notation_));
  }

  /// Returns whether there is any prose. The labels of rows are passed over.
  bool split(std::string_view line) {
    words_.clear();
    segments_.clear();
    bool hasProse = false;
    bool isOpen = false;
    bool isInLabel = false;
    bool wantsNumber = false;
    for (std::size_t at = 0; at < line.size();) {
      const std::size_t start = at;
      while (at < line.size() && isInReplyWord(line[at])) ++at;
      if (at == start) {
        isOpen &= isInLabel || (line[at] != ':' && line[at] != '=');
        ++at;
        continue;
      }
      const std::string_view word = line.substr(start, at - start);
      const std::string_view stem = word.substr(0, word.find_first_of("0123456789"));
      const bool isLabel =
          stem.size() <= 4 &&
          (contains("rRlL", word[0]) && isOneOf(toLower(stem), {"row", "row_", "r", "line"})) &&
          (stem == word || isNumeral(word.substr(stem.size())));
      isInLabel = isLabel || (wantsNumber && isDigit(word[0]) && word.size() <= 3);
      wantsNumber = isLabel && stem == word;
      if (isInLabel) continue;
      if (!isCellWord(word)) {
        // A row may have a letter for its label.
        hasProse |= word.size() > 1 || !words_.empty();
        isOpen = false;
        continue;
      }
      if (!std::exchange(isOpen, true)) segments_.push_back({words_.size(), 0, hasProse});
      words_.push_back(word);
      ++segments_.back().size;
    }
    return hasProse;
  }

  Digit cellOf(std::string_view word) const {
    // A full stop, or the point that NumPy prints.
    if (word.size() > 1 && word.ends_with('.')) word.remove_suffix(1);
    return isMinusOne(word) ? kNoDigit : parseLoneCell(word, notation_).value_or(kNoDigit);
  }

  /// `count` cells: one for each word, or for each character if no word of one stands among longer ones. A
  /// bullet before them, and a full stop after them, are no cells.
  std::optional<Cells> readCells(Words words, std::size_t count) const {
    std::size_t characters = 0;
    for (const std::string_view word : words) characters += word.size();
    if (words.size() != count && characters < count) return std::nullopt;
    const auto isSingle = [](std::string_view word) { return word.size() == 1; };
    const bool endsInStop = words.back().ends_with('.');
    Cells cells;
    if (words.size() == count && std::ranges::all_of(words, [&](std::string_view word) {
          return word.size() < std::max<std::size_t>(side_, 5);
        })) {
      for (const std::string_view word : words) cells += cellOf(word);
      return cells;
    }
    if (characters - (endsInStop && characters > count ? 1 : 0) == count &&
        std::ranges::none_of(words, isSingle)) {
      for (const std::string_view word : words) {
        for (const char c : word) cells += notation_.isCell(c) ? notation_.digitOf(c) : kNoDigit;
      }
      return cells.substr(0, count);
    }
    return words.size() > 1 && (words[0] == "-" || words[0] == "*") ? readCells(words.subspan(1), count)
                                                                    : std::nullopt;
  }

  ReplyLine read(std::string_view line) {
    using Kind = ReplyLine::Kind;
    const bool hasProse = split(line);
    const auto wordsOf = [&](const Segment& segment) {
      return Words(words_).subspan(segment.first, segment.size);
    };
    const std::size_t size = notation_.cellCount();
    for (std::size_t later = segments_.size(); later > 0; --later) {
      const Words words = wordsOf(segments_[later - 1]);
      // A puzzle may stand right before its solution.
      for (const std::size_t count : {size, 2 * size}) {
        const std::optional<Cells> cells = readCells(words, count);
        if (cells && std::ranges::count(*cells, kBlank) < std::ssize(*cells))
          return {Kind::Grid, cells->substr(count - size)};
      }
      // So may the number of an item in a list.
      const Words rest = words.subspan(1);
      if (const auto cells =
              rest.size() == 1 && rest[0].size() >= size ? readCells(rest, size) : std::nullopt)
        return {Kind::Grid, *cells};
    }
    for (const Segment& segment : segments_) {
      const Words words = wordsOf(segment);
      if (const std::optional<Cells> cells = readCells(words, side_))
        return {Kind::Row, *cells, 0, segment.followsProse};
      const std::string_view label = words[0].substr(0, words[0].find('.'));
      const std::optional<Cells> cells =
          words.size() > 1 && label.size() <= 2 ? readCells(words.subspan(1), side_) : std::nullopt;
      if (cells)
        return {Kind::Row, *cells, parseNumber<std::size_t>(label).value_or(side_ + 1), segment.followsProse};
    }
    return {hasProse ? Kind::Prose : words_.empty() ? Kind::Gap : Kind::Numbers};
  }

  const Notation& notation_;
  std::size_t side_;
  std::array<std::uint8_t, 256> kinds_;
  std::string plain_;
  std::string tidy_;
  std::vector<std::string_view> words_;
  std::vector<Segment> segments_;
};

/// The last grid that rows make, which come from the bottom up and with nothing but gaps between them.
std::optional<Cells> joinRows(std::vector<ReplyLine>& rows, std::size_t side) {
  std::ranges::reverse(rows);
  const auto countsUp = [](const Cells& cells) {
    return std::ranges::adjacent_find(cells, [](Digit one, Digit next) { return next != one + 1; }) ==
           cells.end();
  };
  std::optional<Cells> last;
  for (std::span<const ReplyLine> rest = rows; rest.size() >= side;) {
    // The head of a table is empty, or has the numbers of the columns.
    if (rest.size() % side != 0 && (countsUp(rest[0].cells) || rest[0].cells == Cells(side, kBlank)))
      rest = rest.subspan(1);
    Cells cells;
    bool isGrid = true;
    for (std::size_t row = 0; row < side; ++row) {
      cells += rest[row].cells;
      isGrid &= rest[row].label == 0 || rest[row].label == row + 1;
    }
    rest = rest.subspan(side);
    const bool hasRowTooMany = !rest.empty() && rest.size() < side && !rest[0].followsGap;
    if (isGrid && !hasRowTooMany) last = cells;
  }
  rows.clear();
  return last;
}

std::string_view takeLastLine(std::string_view& text) {
  const auto* end = static_cast<const char*>(memrchr(text.data(), '\n', text.size()));
  const std::string_view line = end != nullptr ? text.substr(end + 1 - text.data()) : text;
  text.remove_suffix(std::min(line.size() + 1, text.size()));
  return line;
}

std::optional<Cells> findLastCells(std::string_view text, const Notation& notation) {
  using Kind = ReplyLine::Kind;
  LineParser parser(notation);
  std::vector<ReplyLine> rows;
  // The end of the current run of `Numbers` lines, which together may be a wrapped grid.
  const char* numbersEnd = nullptr;
  while (!text.empty()) {
    const std::string_view line = takeLastLine(text);
    ReplyLine parsed = parser.parse(line);
    const Kind kind = parsed.kind;
    if (kind == Kind::Numbers && numbersEnd == nullptr) numbersEnd = line.data() + line.size();
    if (kind == Kind::Gap && !rows.empty()) rows.back().followsGap = true;
    if (kind == Kind::Row) rows.push_back(parsed);
    if (text.empty() || (kind != Kind::Gap && (kind != Kind::Row || parsed.followsProse))) {
      if (std::optional<Cells> cells = joinRows(rows, notation.side())) return cells;
    }
    if (kind == Kind::Grid) return parsed.cells;
    if (numbersEnd != nullptr && (text.empty() || kind == Kind::Prose || kind == Kind::Row)) {
      // The grid may start at the end of a line of prose.
      const char* start = line.data() + (kind == Kind::Row ? line.size() : 0);
      parsed = parser.parse({start, std::exchange(numbersEnd, nullptr)});
      if (parsed.kind == Kind::Grid) return parsed.cells;
    }
  }
  return joinRows(rows, notation.side());
}

}  // namespace

std::optional<ScannedText> findLastGrid(std::string_view text, const Notation& notation) {
  const std::optional<Cells> cells = findLastCells(text, notation);
  if (!cells) return std::nullopt;
  ScannedText scanned{ScannedText::Kind::Puzzle, {notation.shape()}};
  for (std::size_t cell = 0; cell < cells->size(); ++cell) {
    if ((*cells)[cell] == kNoDigit) {
      scanned.noDigits += static_cast<char>(cell);
    } else {
      scanned.puzzle.digits[cell] = (*cells)[cell];
    }
  }
  return scanned;
}

}  // namespace sudoku
