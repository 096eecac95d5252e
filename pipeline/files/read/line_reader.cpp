// One puzzle a line, with anything around it.

#include <algorithm>
#include <set>

#include "pipeline/files/read/cell_text.hpp"
#include "pipeline/files/read/columns.hpp"
#include "pipeline/files/read/head.hpp"
#include "pipeline/files/read/json/line_reader.hpp"
#include "pipeline/files/read/rule_hints.hpp"

namespace sudoku {
namespace {

constexpr std::string_view kNoteColumn = "note";
constexpr std::string_view kSolutionColumn = "solution";

/// A title without its numbers, so that "Grid 01" and "Grid 02" are the same.
std::string titlePattern(std::string_view line) {
  std::string pattern(line);
  std::erase_if(pattern, [](char c) { return isDigit(c) || isSpace(c); });
  return pattern;
}

/// Whether a trimmed line is no record: empty, a ruler or a comment. "#12" before a puzzle is its number.
bool isFiller(std::string_view line, const Notation& notation) {
  if (!isComment(line)) return line.find_first_not_of("-=_*~ \t,;") == std::string_view::npos;
  const std::size_t afterNumber = line.find_first_not_of("0123456789", 1);
  const bool isNumbered =
      line[0] == '#' && afterNumber > 1 && afterNumber < 12 && contains(" \t:", line[afterNumber]);
  return !isNumbered || scanForGrid(line, notation).kind == ScannedText::Kind::Nothing;
}

/// Cells and nothing else are a puzzle cut short, unless they are a count or a number such as "1.". And tools
/// have words for a missing value.
bool isRemainsOfPuzzle(std::string_view line, const Notation& notation) {
  if (isAllCells(line, notation)) return line.size() > 12 || contains(line, "..");
  return line == "\"\"" || (isLetter(line[0]) && parseLoneCell(line, notation));
}

class LineReader final : public RecordReader {
 public:
  LineReader(Layout layout, ReadOptions options, std::set<std::string> titles)
      : RecordReader(std::move(layout), options.notation),
        options_(std::move(options)),
        titles_(std::move(titles)) {}

  std::size_t parse(Records& records) const override {
    const bool bare = layout().solutionColumn.empty();
    const Notation& notation = options_.notation;
    const std::size_t cells = notation.cellCount();
    LineCursor cursor(records);
    std::optional<JsonLineReader> json;
    while (cursor.goesOn()) {
      if (const std::size_t end = bare ? cursor.lineEndAt(cells) : 0; end != 0) {
        if (notation.decode(cursor.rest().data(), records.add(cursor.here(cells + end - 1)))) {
          cursor.skip(cells + end, 1);
          continue;
        }
        records.removeLast();
      }
      const LineCursor::Line line = cursor.takeLine();
      if (!startsJsonObject(line.text)) {
        parseAnyLine(records, line);
      } else {
        (json ? *json : json.emplace(options_, JsonKeys())).add(records, line);
      }
    }
    return cursor.offset();
  }

 private:
  void parseAnyLine(Records& records, LineCursor::Line line) const {
    const Notation& notation = options_.notation;
    std::string storage;
    const std::string_view plain = trim(toPlainText(line.text, storage));
    if (isFiller(plain, notation)) {
      records.origin.commentedParts += countCommentedParts(plain, notation);
      return;
    }

    const ScannedText scanned = scanForGrid(line.text, notation);
    if (scanned.kind == ScannedText::Kind::Nothing && titles_.contains(titlePattern(plain))) return;
    if (scanned.isCompleteGrid() && !scanned.solution && !layout().solutionColumn.empty()) {
      return addScanned(records, line.place, {.problem = "a solution, but no puzzle"}, line.text);
    }
    addScanned(records, line.place, scanned, line.text);
    if (scanned.isPuzzle() && !scanned.needsJson() && (!scanned.note.empty() || scanned.solution)) {
      if (const std::string_view hint = findRuleHint(plain); !hint.empty())
        records.warn(describeUnreadRule(hint, "a note"));
    }

    if (options_.wantsStatedSolution && scanned.solution) {
      records.setStatedSolution(*scanned.solution);
    } else if (options_.wantsStatedSolution &&
               !(scanned.solutionProblem.empty() && layout().solutionColumn.empty())) {
      addStatedSolution(
          records, {.problem = scanned.solutionProblem.empty() ? "it is missing" : scanned.solutionProblem});
    }
    if (!options_.wantsColumns) return;
    if (scanned.solution)
      records.addColumn(
          {kSolutionColumn, records.keep(notation.textOf(*scanned.solution)), Column::Kind::Solution});
    if (!scanned.note.empty()) records.addColumn({kNoteColumn, records.keep(scanned.note)});
  }

  ReadOptions options_;
  /// The patterns of the titles before the first puzzle, which may come again.
  std::set<std::string> titles_;
};

}  // namespace

std::unique_ptr<RecordReader> detectLines(const Head& head, const ReadOptions& options) {
  const Notation& notation = options.notation;
  Layout layout{.hasOpenColumns = true, .passThroughHeader = ""};
  std::set<std::string> titles;
  std::string firstTitle;
  std::string storage;
  std::optional<std::size_t> body;
  bool foundPuzzle = false;

  for (std::string_view text = head.wholeLines(); !text.empty() && !foundPuzzle;) {
    const std::string_view line = takeLine(text);
    const std::string_view plain = trim(toPlainText(line, storage));
    if (isFiller(plain, notation)) continue;
    const ScannedText scanned = scanForGrid(line, notation);
    if (!body && (scanned.kind != ScannedText::Kind::Nothing || isRemainsOfPuzzle(plain, notation)))
      body = head.offsetOf(line);
    if (!body) {
      layout.promisedRecords = parseNumber<std::uint64_t>(plain);
      if (!layout.promisedRecords && firstTitle.empty()) firstTitle = excerpt(plain);
      if (std::string pattern = titlePattern(plain); !pattern.empty()) titles.insert(std::move(pattern));
    }
    foundPuzzle = scanned.isPuzzle();
    layout.hasRules = scanned.needsJson();
    if (scanned.solution) layout.columns.emplace_back(kSolutionColumn);
    if (scanned.solution && !scanned.isCompleteGrid()) layout.solutionColumn = kSolutionColumn;
    if (!scanned.note.empty()) layout.columns.emplace_back(kNoteColumn);
    if (foundPuzzle) layout.bytesPerRecord = line.size() + 1;
    // With a delimiter it may turn out to be a row of a table.
    layout.isSettled = foundPuzzle && body == head.offsetOf(line) &&
                       (options.format || line.find_first_of(",;\t|") == std::string_view::npos);
  }

  if (!foundPuzzle && !(head.isFinal && (body || options.format))) return nullptr;
  if (body && !firstTitle.empty())
    layout.notes.push_back(fmt::format("took {} for a title, not for a record", firstTitle));
  if (!body) titles.clear();
  if (options.answerColumn != kSolutionColumn && !options.answerColumn.empty()) layout.solutionColumn.clear();
  layout.isEmpty = !body && head.isWhole;
  layout.bodyOffset = body.value_or(layout.promisedRecords ? head.bytes.size() : head.start());
  return std::make_unique<LineReader>(std::move(layout), options, std::move(titles));
}

}  // namespace sudoku
