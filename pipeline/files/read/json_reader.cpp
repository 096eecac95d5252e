// JSON Lines, and JSON documents that hold one record or a list of them.

#include <algorithm>

#include "pipeline/files/read/cell_text.hpp"
#include "pipeline/files/read/head.hpp"
#include "pipeline/files/read/json_record.hpp"
#include "pipeline/files/read/json_splitter.hpp"
#include "pipeline/support/error.hpp"

namespace sudoku {
namespace {

using Json = JsonValue::Kind;

void parseRecord(Records& records, Place place, const ReadOptions& options) {
  const std::string_view text = records.text.substr(place.offset, place.size);
  const ParsedJson parsed = parseJson(text);
  if (parsed.error.empty()) return addJsonRecord(records, place, parsed.value, options);
  place.line += static_cast<std::uint32_t>(std::ranges::count(text.substr(0, parsed.errorOffset), '\n'));
  addScanned(records, place, {.problem = "invalid JSON: " + parsed.error}, text);
}

class JsonLinesReader final : public RecordReader {
 public:
  JsonLinesReader(Layout layout, ReadOptions options)
      : RecordReader(std::move(layout)), options_(std::move(options)) {}

  std::size_t parse(Records& records, std::vector<Place>& /*found*/) const override {
    std::string storage;
    LineCursor cursor(records);
    while (cursor.goesOn()) {
      const LineCursor::Line line = cursor.takeLine();
      const std::string_view start = trim(toPlainText(trim(line.text).substr(0, 24), storage));
      if (!start.empty() && !isComment(start)) parseRecord(records, line.place, options_);
    }
    return cursor.offset();
  }

 private:
  ReadOptions options_;
};

class JsonDocumentReader final : public RecordReader {
 public:
  JsonDocumentReader(Layout layout, ReadOptions options, JsonSplitter splitter)
      : RecordReader(std::move(layout)), options_(std::move(options)), splitter_(std::move(splitter)) {}

  std::size_t cut(std::string_view bytes, bool atEnd, std::vector<Place>& found) override {
    return splitter_.cut(bytes, atEnd, found);
  }

  std::size_t parse(Records& records, std::vector<Place>& found) const override {
    for (const Place place : found) parseRecord(records, place, options_);
    records.origin.lineCount = static_cast<std::uint32_t>(std::ranges::count(records.text, '\n'));
    return records.text.size();
  }

  std::optional<std::size_t> firstBoundary(std::string_view /*bytes*/) const override { return std::nullopt; }
  Seeking seeking() const override { return Seeking::Impossible; }

 private:
  ReadOptions options_;
  JsonSplitter splitter_;
};

struct FirstRecord {
  const JsonValue* value;
  std::size_t depth;
  std::string listKey;
};

/// The first item of an array, at any depth, that is a record.
std::optional<FirstRecord> findInLists(const JsonValue& value, std::size_t depth, const std::string& key,
                                       const ReadOptions& options) {
  for (const JsonValue& item : value.items) {
    if (roleOfColumn(item.key) == ColumnRole::Solution) continue;
    const JsonRecord record = inspectJsonRecord(item, options);
    if (value.is(Json::Array) && record.isRecord()) return FirstRecord{&item, depth + 1, key};
    if (item.is(Json::Array) && record.isRecord()) continue;
    if (auto found = findInLists(item, depth + 1, item.key.empty() ? key : item.key, options)) return found;
  }
  return std::nullopt;
}

std::string_view skipComments(std::string_view text) {
  while (true) {
    text.remove_prefix(std::min(text.size(), text.find_first_not_of(" \t\r\n")));
    std::string_view rest = text;
    if (!isComment(trim(takeLine(rest)))) return text;
    text = rest;
  }
}

/// A line that is a whole record shows JSON Lines, unless lines that open a list come before it.
std::unique_ptr<RecordReader> detectJsonLines(std::string_view text, Layout layout,
                                              const ReadOptions& options) {
  constexpr int kLinesToTry = 50;
  // In a mixed file the first record may be a classic one.
  constexpr auto kRulesInText = std::to_array<std::string_view>({R"("cages")", R"("regions")", R"("rules")"});
  const char opener = text.empty() ? '{' : text.front();
  for (int lines = 0; !text.empty() && lines < kLinesToTry; ++lines) {
    const std::string_view line = takeLine(text);
    if (trim(line).empty()) continue;
    const ParsedJson parsed = parseJson(line);
    const bool isRecord = inspectJsonRecord(parsed.value, options).isRecord();
    if (parsed.error.empty() && isRecord && line.front() == opener) {
      describeJsonColumns(parsed.value, options, layout);
      layout.hasRules |= std::ranges::any_of(
          kRulesInText, [&](std::string_view key) { return contains(text.substr(0, 2048), key); });
      layout.passThroughHeader = "";
      layout.bytesPerRecord = std::max(layout.bytesPerRecord, line.size());
      return std::make_unique<JsonLinesReader>(std::move(layout), options);
    }
    const bool goesOn = !parsed.error.empty() && contains("[{,:", trim(line).back());
    if (goesOn || (!isRecord && findInLists(parsed.value, 0, {}, options)) ||
        (opener == '[' && !parsed.error.empty() && !isRecord))
      break;
  }
  return nullptr;
}

}  // namespace

bool looksLikeJson(const Head& head) {
  std::string_view text = skipComments(head.bytes.substr(head.start()));
  if (text.starts_with('{')) return true;
  if (!text.starts_with('[')) return false;
  // Not "[Puzzle]", "[1] 003020600...", or rows such as "[0 0 3 0 2 0 6 0 0]".
  const std::string_view start = text.substr(0, std::min<std::size_t>(text.find('\n'), 40));
  const ParsedJson parsed = parseJson(start);
  const bool isLoneRow = parsed.error.empty() && parsed.value.items.size() == 9;
  return !isLoneRow && (parsed.error.empty() || parsed.errorOffset + 4 >= start.size() ||
                        trim(start.substr(1)).starts_with('"') || start.starts_with("[[[["));
}

std::unique_ptr<RecordReader> detectJson(const Head& head, const ReadOptions& options) {
  const std::string_view text = skipComments(head.bytes.substr(head.start()));
  const ParsedJson parsed = parseJson(text);
  const JsonRecord whole = inspectJsonRecord(parsed.value, options);
  // Such a file is one puzzle, so if that is not supported, nothing in it is.
  if (isFPuzzle(parsed.value) && parsed.error.empty() && head.isWhole && !whole.puzzle.isPuzzle())
    throw Error("{}", whole.puzzle.problem);
  if (isFPuzzle(parsed.value) && parsed.error.empty() && !head.isFinal && !whole.puzzle.isPuzzle())
    return nullptr;

  Layout layout{.format = Format::Jsonl, .bodyOffset = head.offsetOf(text), .hasOpenColumns = true};
  if (auto reader =
          detectJsonLines(head.isWhole ? text : text.substr(0, text.rfind('\n') + 1), layout, options))
    return reader;

  constexpr std::size_t kEnoughToSee = std::size_t{64} << 10;
  const bool isWholeValue = parsed.error.empty() || parsed.errorOffset + 1 < text.size();
  if (!isWholeValue && !head.isFinal && text.size() < kEnoughToSee) return nullptr;

  std::optional<FirstRecord> first = whole.puzzle.isPuzzle() || isFPuzzle(parsed.value)
                                         ? std::nullopt
                                         : findInLists(parsed.value, 0, {}, options);
  if (!first && whole.isRecord()) first = {&parsed.value, 0, {}};
  if (!first && !head.isFinal && !isWholeValue) return nullptr;
  if (!first && !parsed.error.empty()) {
    const std::string_view before = head.bytes.substr(0, layout.bodyOffset + parsed.errorOffset);
    throw Error("invalid JSON at line {}, column {}: {}", 1 + std::ranges::count(before, '\n'),
                before.size() - before.rfind('\n'), parsed.error);
  }
  const auto isEmptyList = [](const JsonValue& value) {
    return value.is(Json::Array) && value.items.empty();
  };
  if (!first && isEmptyList(parsed.value)) first = {&parsed.value, 1, {}};
  if (const auto list = std::ranges::find_if(parsed.value.items, isEmptyList);
      !first && list != parsed.value.items.end()) {
    first = {&*list, 2, list->key};
  }
  if (!first)
    throw Error("no puzzle found in this JSON{}",
                options.column.empty() ? "" : " under the key " + excerpt(options.column));

  layout.numbering = InputInfo::Numbering::LinesAndRecords;
  describeJsonColumns(*first->value, options, layout);
  layout.bytesPerRecord = std::max(layout.bytesPerRecord, first->value->toJson().size());
  return std::make_unique<JsonDocumentReader>(std::move(layout), options,
                                              JsonSplitter(first->depth, first->listKey));
}

}  // namespace sudoku
