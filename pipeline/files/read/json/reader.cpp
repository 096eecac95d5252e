// JSON Lines, and the rows of JSON documents.

#include <algorithm>

#include "pipeline/files/read/cell_text.hpp"
#include "pipeline/files/read/f_puzzles.hpp"
#include "pipeline/files/read/head.hpp"
#include "pipeline/files/read/json/document.hpp"
#include "pipeline/files/read/json/nesting.hpp"
#include "pipeline/files/read/json/row_parser.hpp"
#include "pipeline/files/read/row_plan.hpp"
#include "pipeline/files/read/unused.hpp"

namespace sudoku {
namespace {

class JsonLinesReader final : public RecordReader {
 public:
  JsonLinesReader(Layout layout, const ReadOptions& options, RowPlan plan)
      : RecordReader(std::move(layout), options), plan_{this->options(), std::move(plan)} {}

  std::size_t parse(Records& records) const override {
    std::string storage;
    JsonRowParser parser(plan_);
    LineCursor cursor(records);
    while (cursor.goesOn()) {
      const LineCursor::Line line = cursor.takeLine();
      const std::string_view plain =
          line.text.starts_with('{') ? line.text : trim(toPlainText(line.text, storage));
      if (isComment(plain)) records.origin.commentedParts += countCommentedParts(plain, notation());
      if (!plain.empty() && !isComment(plain)) parser.add(records, line.place, line.text);
    }
    return cursor.offset();
  }

 private:
  JsonPlan plan_;
};

class DocumentReader final : public RecordReader {
 public:
  DocumentReader(Layout layout, const ReadOptions& options, RowPlan plan)
      : RecordReader(std::move(layout), options), plan_{this->options(), std::move(plan)} {}

  std::size_t cut(std::string_view bytes, bool /*atEnd*/) const override {
    return bytes.rfind(DocumentRow::kEnd) + 1;
  }
  std::optional<std::size_t> firstBoundary(std::string_view /*bytes*/) const override { return std::nullopt; }

  /// A row knows its line, so the chunks count none.
  std::size_t parse(Records& records) const override {
    JsonRowParser parser(plan_);
    std::string_view rest = records.text;
    while (!rest.empty() && !records.isFull()) {
      const DocumentRow row = DocumentRow::take(rest);
      if (row.remark) {
        records.warn(std::string(row.text), *row.remark);
      } else {
        parser.add(records, {static_cast<std::uint32_t>(row.line - 1)}, row.text, row.keys);
      }
    }
    return records.text.size() - rest.size();
  }

 private:
  JsonPlan plan_;
};

/// The texts of the first rows, and what they show.
struct JsonSample {
  const ReadOptions& options;
  std::vector<std::string_view> texts = {};
  bool hasRecords = false;
  /// The problem of the first row that has one.
  std::string problem = {};
  /// The input is one f-puzzles document, and that is not supported.
  bool isRefused = false;
  /// The first row leaves no doubt what later ones mean.
  bool isPlain = false;

  RowPlan plan(Layout& layout) {
    JsonParser parser(JsonParser::Large::Cut);
    JoinedCells joined;
    texts.resize(std::min(texts.size(), kMostSampleRows));
    const RowSample rows = [&](const std::function<void(const Json&)>& visit) {
      for (const std::string_view text : texts) {
        if (const Json* value = parser.parse(text)) {
          visit(joined.join(*value, options.notation));
        } else if (problem.empty()) {
          problem = parser.problem();
        }
      }
    };
    RowPlan plan = texts.empty() ? RowPlan() : planRows(rows, options, layout);
    for (std::size_t i = 0; i < texts.size() && !hasRecords; ++i) {
      const Json* value = parser.parse(texts[i]);
      if (value == nullptr) continue;
      const Row row(joined.join(*value, options.notation), plan, options);
      hasRecords = row.puzzle().isRecord();
      if (problem.empty()) problem = row.puzzle().problem;
      isRefused = texts.size() == 1 && isFPuzzle(*value) && !row.puzzle().isPuzzle();
      isPlain = row.puzzle().isPuzzle() && plan.others.empty() &&
                (layout.hasRules || !options.asksAboutRules) &&
                (!plan.puzzle || (plan.namesPuzzle() && (plan.solution || !options.wantsStatedSolution)));
      layout.bytesPerRecord = std::max<std::size_t>(kCellCount, texts[i].size());
    }
    return plan;
  }
};

/// Among several lines, one with a grid among its own values is a row too, whatever else it holds.
bool isLineOfOneRow(const Json& value, bool isAlone, const ReadOptions& options) {
  if (isJsonRow(value, {!isAlone}, options)) return true;
  const RowPlan plan = isAlone ? RowPlan() : chooseValues(sampleOf({&value, 1}), options);
  return plan.puzzle && plan.puzzle->path.size() == 1 && plan.puzzle->holdsGrids() &&
         (value.is(Json::Kind::Object)
              ? !isKeyedByPuzzle(value.items[plan.puzzle->position], options.notation)
              : value.items.size() <= 8 && plan.puzzle->open > 0 && plan.others.empty());
}

/// Whether a line starts a JSON list, and is not "[Puzzle]", "[1] 003020600..." or a row such as "[0, 0, 3,
/// ...]".
bool startsJsonList(std::string_view line, const Notation& notation) {
  const std::size_t inner = line.find_first_not_of("[ \t\r");
  if (!line.starts_with('[') || inner == std::string_view::npos) return line.starts_with('[');
  const bool startsWithGrid =
      line[inner] == '"' &&
      (notation.isClassic() ? line.size() > 50 : line.find('"', inner + 1) > inner + 2 * notation.side());
  if (line[inner] == '{' || startsWithGrid || line.starts_with("[[[[")) return true;
  constexpr std::size_t kEnough = 60;
  std::string start(line.substr(0, kEnough));
  if (line.size() > kEnough || line.ends_with(',')) start = start.substr(0, start.rfind(','));
  if (std::ranges::count(start, '"') % 2 == 1) start += '"';
  const auto unclosed = std::ranges::count(start, '[') - std::ranges::count(start, ']');
  if (contains(start, '{')) return true;
  JsonParser parser;
  const Json* list = parser.parse(start + std::string(std::max<std::ptrdiff_t>(unclosed, 0), ']'));
  return list != nullptr &&
         (unclosed > 0 || !std::ranges::all_of(list->items, &Json::isScalar) || list->items.empty());
}

}  // namespace

std::optional<Layout> findJson(const Head& head, const ReadOptions& options) {
  constexpr int kMostTitles = 8;
  if (options.format.value_or(Format::Jsonl) != Format::Jsonl) return std::nullopt;
  Layout layout{.format = Format::Jsonl, .hasOpenColumns = true};
  int titles = 0;
  for (std::string_view text = head.bytes.substr(head.start()); !text.empty() && titles <= kMostTitles;) {
    const std::string_view line = trim(takeLine(text));
    if (line.empty() || isComment(line)) continue;
    const bool isSure = startsJsonObject(line) || line == "{" ||
                        (line.starts_with('[') && startsJsonObject(line.substr(1))) ||
                        (line == "[" && trim(text).starts_with('{'));
    if (isSure || (isOneOf(line, {"null", R"("")"}) && startsJsonObject(text.substr(0, 100))) ||
        (titles == 0 &&
         (line.starts_with('{') || startsJsonList(line, options.notation) || options.format))) {
      layout.bodyOffset = head.offsetOf(line);
      return layout;
    }
    if (scanForGrid(line, options.notation).isRecord()) break;
    if (contains(line, '=') && line.ends_with('[') && trim(text).starts_with('{'))
      throw Error(
          "this is JavaScript or another program, not JSON; remove what stands around the outer brackets");
    layout.info.promisedRecords = parseNumber<std::uint64_t>(line);
    if (!layout.info.promisedRecords && layout.info.notes.empty())
      layout.info.notes.push_back(fmt::format("took {} for a title, not for a record", excerpt(line)));
    ++titles;
  }
  return std::nullopt;
}

/// A line that is one whole record shows JSON Lines, unless a line that opens or holds a collection comes
/// first.
std::unique_ptr<RecordReader> detectJsonLines(const Head& head, const ReadOptions& options) {
  Layout layout = findJson(head, options).value_or(Layout());
  JsonSample sample{options};
  JsonParser parser(JsonParser::Large::Cut);
  std::string_view text = head.wholeLines();
  text.remove_prefix(std::min(text.size(), layout.bodyOffset - head.start()));
  const char opener =
      text.empty() || text.starts_with("null") || text.starts_with(R"("")") ? '{' : text.front();
  for (bool isShown = false; !text.empty();) {
    const std::string_view line = takeLine(text);
    if (trim(line).empty() || isComment(trim(line))) continue;
    sample.texts.push_back(line);
    if (isShown) continue;
    const Json* value = parser.parse(line);
    if (value == nullptr && (opener == '[' || contains("[{,:", trim(line).back()))) return nullptr;
    if (value == nullptr) continue;
    const bool isAlone = sample.texts.size() == 1 && trim(text).empty();
    // A list that is too long to parse may hold anything.
    if (isAlone && parser.hasCutValues() && !isJsonRow(*value, {}, options)) return nullptr;
    isShown = line.front() == opener && isLineOfOneRow(*value, isAlone, options);
    if (!isShown && (holdsGrids(*value, options.notation) || !findStatedNames(*value).empty()))
      return nullptr;
    if (!isShown && text.empty()) return nullptr;
  }
  RowPlan plan = sample.plan(layout);
  if (!sample.hasRecords || sample.isRefused) return nullptr;
  layout.isSettled = sample.texts.size() == 1 && sample.isPlain;
  layout.passThroughHeader = "";
  return std::make_unique<JsonLinesReader>(std::move(layout), options, std::move(plan));
}

std::unique_ptr<RecordReader> detectJsonDocument(const Head& head, const ReadOptions& options,
                                                 Layout layout) {
  layout.info.numbering = InputInfo::Numbering::LinesAndRecords;
  layout.canBeSharded = false;
  JsonSample sample{options};
  for (std::string_view rest = head.bytes.substr(0, head.bytes.rfind(DocumentRow::kEnd) + 1);
       !rest.empty();) {
    const DocumentRow row = DocumentRow::take(rest);
    if (row.remark == Diagnostic::Kind::Unused) layout.addUnused(std::string(row.text));
    if (!row.remark) sample.texts.push_back(row.text);
  }
  RowPlan plan = sample.plan(layout);
  layout.isEmpty = sample.texts.empty() && head.isWhole;
  if (sample.isRefused && head.isWhole) throw Error("{}", sample.problem);
  if (!sample.hasRecords && !layout.isEmpty) {
    if (!head.isFinal) return nullptr;
    throw Error("no puzzle found in this JSON{}{}", sample.problem.empty() ? "" : ": ", sample.problem);
  }
  if (options.wantsKey && std::ranges::count(layout.columns, "key") == 0) layout.columns.emplace_back("key");
  return std::make_unique<DocumentReader>(std::move(layout), options, std::move(plan));
}

}  // namespace sudoku
