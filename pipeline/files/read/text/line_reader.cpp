// One puzzle a line, with anything around it.

#include <algorithm>
#include <functional>
#include <set>

#include "pipeline/files/read/cell_text.hpp"
#include "pipeline/files/read/columns.hpp"
#include "pipeline/files/read/head.hpp"
#include "pipeline/files/read/json/row_parser.hpp"
#include "pipeline/files/read/unused.hpp"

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
  if (!isComment(line)) return consistsOf(line, "-=_*~ \t,;");
  const std::size_t afterNumber = line.find_first_not_of("0123456789", 1);
  const bool isNumbered =
      line[0] == '#' && afterNumber > 1 && afterNumber < 12 && contains(" \t:", line[afterNumber]);
  return !isNumbered || !scanForGrid(line, notation).isRecord();
}

/// Whether a line is a puzzle cut short, or a word for a missing value such as NA. A count, or a number such
/// as "1.", is neither.
bool isRemainsOfPuzzle(std::string_view line, const Notation& notation) {
  if (isAllCells(line, notation)) return line.size() > 12 || contains(line, "..");
  return line == "\"\"" || (isLetter(line[0]) && parseLoneCell(line, notation));
}

/// Takes lines of nothing but a puzzle, as long as they end like the first.
template <class Decode>
void takeBareLines(Records& records, LineCursor& cursor, std::size_t cells, Decode decode) {
  constexpr std::size_t kMostAtOnce = 256;
  const std::size_t size = cells + cursor.lineEndAt(cells);
  for (bool goesOn = size > cells; goesOn && cursor.goesOn();) {
    const char* text = cursor.rest().data();
    const char end = size == cells + 1 ? '\n' : '\r';
    const std::size_t most = std::min(cursor.rest().size() / size, kMostAtOnce);
    Place place = cursor.here(size - 1);
    const auto [places, digits] = records.lendRoom(most);
    std::size_t count = 0;
    for (;
         count < most && text[cells] == end && text[size - 1] == '\n' && decode(text, digits + count * cells);
         ++count) {
      places[count] = {place};
      ++place.line;
      place.offset += static_cast<std::uint32_t>(size);
      text += size;
    }
    records.keepLent(count);
    cursor.skip(count * size, static_cast<std::uint32_t>(count));
    goesOn = count == kMostAtOnce;
  }
}

class LineReader final : public RecordReader {
 public:
  LineReader(Layout layout, ReadOptions options, std::set<std::string> titles)
      : RecordReader(std::move(layout), std::move(options)), titles_(std::move(titles)) {}

  std::size_t parse(Records& records) const override {
    const bool bare = layout().solutionColumn.empty();
    const Notation& notation = options().notation;
    LineCursor cursor(records);
    std::optional<JsonRowParser> json;
    while (cursor.goesOn()) {
      // With a constant shape there is less to do for each line.
      if (bare && notation.isClassic())
        takeBareLines(records, cursor, kCellCount, [](const char* text, Digit* digits) {
          return decodeGrid(text, *reinterpret_cast<Grid*>(digits));
        });
      if (bare && !notation.isClassic())
        takeBareLines(records, cursor, notation.cellCount(), std::bind_front(&Notation::decode, &notation));
      if (!cursor.goesOn()) break;
      const LineCursor::Line line = cursor.takeLine();
      if (!startsJsonObject(line.text)) {
        parseAnyLine(records, line);
      } else {
        (json ? *json : json.emplace(json_)).add(records, line.place, line.text);
      }
    }
    return cursor.offset();
  }

 private:
  void parseAnyLine(Records& records, LineCursor::Line line) const {
    const Notation& notation = options().notation;
    std::string storage;
    const std::string_view plain = trim(toPlainText(line.text, storage));
    if (isFiller(plain, notation)) {
      records.origin.commentedParts += countCommentedParts(plain, notation);
      return;
    }

    const ScannedText scanned = scanForGrid(line.text, notation);
    if (!scanned.isRecord() && titles_.contains(titlePattern(plain))) return;
    if (scanned.isCompleteGrid() && !scanned.solution && !layout().solutionColumn.empty()) {
      return addScanned(records, line.place, {.problem = "this record has a solution, but no puzzle"},
                        line.text);
    }
    addScanned(records, line.place, scanned, line.text);
    if (scanned.isPuzzle() && !scanned.needsJson() && (!scanned.note.empty() || scanned.solution)) {
      if (std::string hint = describeRuleHint(plain, "a note"); !hint.empty())
        records.warn(std::move(hint), Diagnostic::Kind::Unused);
    }

    if (options().wantsStatedSolution && scanned.solution) {
      records.setStatedSolution(*scanned.solution);
    } else if (options().wantsStatedSolution &&
               !(scanned.solutionProblem.empty() && layout().solutionColumn.empty())) {
      addStatedSolution(records,
                        {.problem = scanned.solutionProblem, .isMissing = scanned.solutionProblem.empty()});
    }
    if (!options().wantsColumns) return;
    if (scanned.solution)
      records.addColumn(
          {kSolutionColumn, records.keep(notation.textOf(*scanned.solution)), Column::Kind::Solution});
    if (!scanned.note.empty()) records.addColumn({kNoteColumn, records.keep(scanned.note)});
  }

  /// Lines of JSON have no plan in common.
  JsonPlan json_{options()};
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
    if (!body && (scanned.isRecord() || isRemainsOfPuzzle(plain, notation))) body = head.offsetOf(line);
    if (!body) {
      layout.info.promisedRecords = parseNumber<std::uint64_t>(plain);
      if (!layout.info.promisedRecords && firstTitle.empty()) firstTitle = excerpt(plain);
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
    layout.info.notes.push_back(fmt::format("took {} for a title, not for a record", firstTitle));
  if (!body) titles.clear();
  if (options.answerColumn != kSolutionColumn && !options.answerColumn.empty()) layout.solutionColumn.clear();
  layout.isEmpty = !body && head.isWhole;
  layout.bodyOffset = body.value_or(layout.info.promisedRecords ? head.bytes.size() : head.start());
  return std::make_unique<LineReader>(std::move(layout), options, std::move(titles));
}

}  // namespace sudoku
