// JSON Lines, and the slices of JSON documents.

#include <algorithm>

#include "pipeline/files/read/cell_text.hpp"
#include "pipeline/files/read/head.hpp"
#include "pipeline/files/read/json/line_parser.hpp"
#include "pipeline/files/read/json/slicer.hpp"

namespace sudoku {
namespace {

class JsonLinesReader final : public RecordReader {
 public:
  JsonLinesReader(Layout layout, ReadOptions options, JsonKeys keys)
      : RecordReader(std::move(layout), options.notation),
        options_(std::move(options)),
        keys_(std::move(keys)) {}

  std::size_t parse(Records& records) const override {
    std::string storage;
    JsonLineParser reader(options_, keys_);
    LineCursor cursor(records);
    while (cursor.goesOn()) {
      const LineCursor::Line line = cursor.takeLine();
      const std::string_view plain =
          line.text.starts_with('{') ? line.text : trim(toPlainText(line.text, storage));
      if (isComment(plain)) records.origin.commentedParts += countCommentedParts(plain, notation());
      if (!plain.empty() && !isComment(plain)) reader.add(records, line);
    }
    return cursor.offset();
  }

 private:
  ReadOptions options_;
  JsonKeys keys_;
};

void visitSlice(const JsonSlice& slice, Json entry, const JsonInspector& inspector,
                const JsonCollection::Take& take, const JsonCollection::Warn& warn) {
  entry.key = slice.key;
  if (slice.isRow) take(inspector.inspect(entry), std::string(slice.keys));
  if (!slice.isRow)
    JsonCollection(inspector, take, warn).visit(entry, slice.setting, std::string(slice.keys));
}

class JsonSliceReader final : public RecordReader {
 public:
  JsonSliceReader(Layout layout, JsonInspector inspector)
      : RecordReader(std::move(layout), inspector.notation()), inspector_(std::move(inspector)) {}

  std::size_t cut(std::string_view bytes, bool /*atEnd*/) const override {
    return bytes.rfind(JsonSlice::kEnd) + 1;
  }
  std::optional<std::size_t> firstBoundary(std::string_view /*bytes*/) const override { return std::nullopt; }
  Seeking seeking() const override { return Seeking::Impossible; }

  /// A slice knows its line, so the chunks count none.
  std::size_t parse(Records& records) const override {
    JsonParser parser;
    JsonRepeats repeats(inspector_.options());
    JsonSlice slice;
    Place place;
    const JsonCollection::Take take = [&](const JsonRecord& record, const std::string& key) {
      const std::uint32_t offset = slice.isRow ? 0 : record.value->offset;
      const std::string_view passed = slice.json.substr(
          std::min(offset, place.offset), std::max(offset, place.offset) - std::min(offset, place.offset));
      const auto lines = static_cast<std::uint32_t>(std::ranges::count(passed, '\n'));
      place = {offset < place.offset ? place.line - lines : place.line + lines, offset};
      inspector_.add(records, place, record, key);
      if (record.value->offset == 0) repeats.remember(record, slice.json);
    };
    const JsonCollection::Warn warn = [&](std::string message) { records.warn(std::move(message)); };
    std::string_view rest = records.text;
    while (!rest.empty() && !records.isFull()) {
      slice = JsonSlice::take(rest);
      place = {static_cast<std::uint32_t>(slice.line - 1)};
      if (repeats.add(records, place, slice.json)) continue;
      const Json* value = parser.parse(slice.json);
      if (value == nullptr) addScanned(records, place, {.problem = parser.problem()}, slice.json);
      if (value == nullptr) continue;
      try {
        visitSlice(slice, *value, inspector_, take, warn);
      } catch (const BadRules& error) {
        throw RecordError(place, error.what());
      }
    }
    return records.text.size() - rest.size();
  }

 private:
  JsonInspector inspector_;
};

/// What the first records show.
class JsonSample {
 public:
  JsonSample(const ReadOptions& options, Layout start) : inspector(options, {}), layout(std::move(start)) {}

  void add(const JsonRecord& record) {
    layout.hasRules |= record.puzzle.needsJson();
    if (problem.empty()) problem = record.puzzle.problem;
    if (record.puzzle.kind == ScannedText::Kind::Nothing) return;
    const bool isOpen = record.puzzle.isPuzzle() && !record.puzzle.isCompleteGrid();
    // The columns are those of the first puzzle.
    if (!hasRecords || (isOpen && !hasOpenPuzzle_)) {
      layout.columns.clear();
      layout.puzzlePosition = 0;
      inspector.describe(record, layout);
      layout.bytesPerRecord = std::max<std::size_t>(kCellCount, record.value->toJson().size());
    }
    hasRecords = true;
    hasOpenPuzzle_ |= isOpen;
    if (!isOpen || record.form != JsonRecord::Form::Plain || record.puzzleMember == nullptr ||
        !keys.solution.empty())
      return;
    if (keys.puzzle.empty() || record.solutionMember != nullptr) keys.puzzle = record.puzzleMember->key;
    if (record.solutionMember == nullptr) return;
    keys.solution = record.solutionMember->key;
    if (!inspector.options().answerColumn.empty()) layout.solutionColumn = keys.solution;
  }

  JsonInspector inspector;
  Layout layout;
  JsonKeys keys;
  bool hasRecords = false;
  /// That of the first entry that has one.
  std::string problem;

 private:
  bool hasOpenPuzzle_ = false;
};

/// What is wrong, if a grid of letters stands anywhere in `value`.
std::string findLetters(const Json& value) {
  if (hasLettersForDigits(value.text)) return scanForGrid(value.text, Notation::classic()).problem;
  for (const Json& item : value.items) {
    if (std::string problem = findLetters(item); !problem.empty()) return problem;
  }
  return {};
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
    if (scanForGrid(line, options.notation).kind != ScannedText::Kind::Nothing) break;
    layout.promisedRecords = parseNumber<std::uint64_t>(line);
    if (!layout.promisedRecords && layout.notes.empty())
      layout.notes.push_back(fmt::format("took {} for a title, not for a record", excerpt(line)));
    ++titles;
  }
  return std::nullopt;
}

/// A line that is one whole record shows JSON Lines, unless a line that opens or holds a collection comes
/// first.
std::unique_ptr<RecordReader> detectJsonLines(const Head& head, const ReadOptions& options) {
  JsonSample sample(options, findJson(head, options).value_or(Layout()));
  const JsonCollection collection(sample.inspector);
  JsonParser parser;
  std::string_view text = head.wholeLines();
  text.remove_prefix(std::min(text.size(), sample.layout.bodyOffset - head.start()));
  const char opener =
      text.empty() || text.starts_with("null") || text.starts_with(R"("")") ? '{' : text.front();
  for (int lines = 0; !text.empty(); ++lines) {
    const std::string_view line = takeLine(text);
    if (trim(line).empty() || isComment(trim(line))) continue;
    const Json* value = parser.parse(line);
    if (value == nullptr && !sample.hasRecords && (opener == '[' || contains("[{,:", trim(line).back())))
      return nullptr;
    if (value == nullptr) continue;

    const JsonRecord record = sample.inspector.inspect(*value);
    const bool isAlone = lines == 0 && trim(text).empty();
    const bool isOne = line.front() == opener && (collection.isOneRecord(record, {!isAlone}) ||
                                                  (record.form == JsonRecord::Form::Crowded && !isAlone));
    if (!isOne && !sample.hasRecords && holdsGrids(*value, options.notation)) return nullptr;
    // Such a file is one puzzle, so if that is not supported, nothing in it is.
    if (isAlone && isFPuzzle(*value) && !record.puzzle.isPuzzle()) return nullptr;
    sample.add(record);
    const bool isNamed = record.puzzleMember == nullptr || !options.column.empty() ||
                         roleOfColumn(record.puzzleMember->key) != ColumnRole::Other;
    sample.layout.isSettled =
        isAlone && isNamed && record.puzzle.isPuzzle() &&
        (sample.layout.hasRules || !options.asksAboutRules) &&
        (record.solutionMember != nullptr || record.puzzleMember == nullptr || !options.wantsStatedSolution);
  }
  if (!sample.hasRecords) return nullptr;
  sample.layout.passThroughHeader = "";
  return std::make_unique<JsonLinesReader>(std::move(sample.layout), options, std::move(sample.keys));
}

std::unique_ptr<RecordReader> detectJsonSlices(const Head& head, const ReadOptions& options, Layout layout) {
  layout.numbering = InputInfo::Numbering::LinesAndRecords;
  JsonSample sample(options, std::move(layout));
  JsonParser parser;
  bool hasEmptyList = false;
  std::string invalid;
  for (std::string_view rest = head.bytes.substr(0, head.bytes.rfind(JsonSlice::kEnd) + 1); !rest.empty();) {
    const JsonSlice slice = JsonSlice::take(rest);
    const auto take = [&](const JsonRecord& record, const std::string& /*key*/) {
      const bool isWholeInput = head.isWhole && rest.empty() && !sample.hasRecords &&
                                record.value->offset == 0 &&
                                slice.setting.company == JsonSetting::Company::Nothing;
      if (isWholeInput && isFPuzzle(*record.value) && !record.puzzle.isPuzzle())
        throw Error("{}", record.puzzle.problem);
      sample.add(record);
    };
    const Json* value = parser.parse(slice.json);
    if (value == nullptr && invalid.empty())
      invalid = fmt::format("line {}: {}", slice.line, parser.problem());
    if (value == nullptr) continue;
    try {
      visitSlice(slice, *value, sample.inspector, take, [](const std::string& /*warning*/) {});
    } catch (const BadRules& error) {
      throw Error("{}", error.what());
    }
    if (sample.hasRecords) continue;
    const auto isEmptyList = [](const Json& each) {
      return each.is(Json::Kind::Array) && each.items.empty();
    };
    hasEmptyList |= isEmptyList(*value) ||
                    (value->is(Json::Kind::Object) && std::ranges::any_of(value->items, isEmptyList));
    if (sample.problem.empty()) sample.problem = findLetters(*value);
  }
  if (!sample.hasRecords && !head.isFinal) return nullptr;
  if (!sample.hasRecords && !invalid.empty()) throw Error("{}", invalid);
  if (!sample.hasRecords && !(hasEmptyList && head.isWhole && sample.problem.empty())) {
    throw Error("no puzzle found in this JSON{}{}{}",
                options.column.empty() ? "" : " under the key " + excerpt(options.column),
                sample.problem.empty() ? "" : ": ", sample.problem);
  }
  sample.layout.isEmpty = !sample.hasRecords;
  return std::make_unique<JsonSliceReader>(std::move(sample.layout),
                                           JsonInspector(options, std::move(sample.keys)));
}

}  // namespace sudoku
