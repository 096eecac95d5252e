// A file of answers: one on each line, whatever it holds, unless it is plainly a table, JSON or blocks.

#include <algorithm>

#include "pipeline/files/read/columns.hpp"
#include "pipeline/files/read/head.hpp"
#include "pipeline/files/read/json/row_parser.hpp"
#include "pipeline/files/read/value_scanner.hpp"
#include "pipeline/support/error.hpp"
#include "pipeline/support/text.hpp"

namespace sudoku {
namespace {

class AnswerLineReader final : public RecordReader {
 public:
  using RecordReader::RecordReader;

  std::size_t parse(Records& records) const override {
    LineCursor cursor(records);
    std::optional<JsonRowParser> json;
    std::string unescaped;
    while (cursor.goesOn()) {
      const auto [text, place] = cursor.takeLine();
      if (startsJsonObject(text)) {
        (json ? *json : json.emplace(json_)).add(records, place, text);
        continue;
      }
      addScanned(records, place, scanForGrid(withLineEnds(text, unescaped), notation()), text);
    }
    return cursor.offset();
  }

 private:
  /// A reply that is kept on one line has \n for its own line ends.
  static std::string_view withLineEnds(std::string_view text, std::string& storage) {
    if (!contains(text, "\\n")) return text;
    storage = text;
    for (std::size_t at = 0; (at = storage.find("\\n", at)) != std::string::npos;)
      storage.replace(at, 2, " \n");
    return storage;
  }

  JsonPlan json_{options()};
};

/// Such as "id,response": two names or more, and no sentence.
bool namesColumns(std::string_view line) {
  const auto isOfName = [](char c) { return isLetter(c) || isDigit(c) || contains("_-./\",;\t|\r", c); };
  return line.size() < 2000 && std::ranges::all_of(line, isOfName) && std::ranges::any_of(line, isLetter) &&
         line.find_first_of(",;\t|") != std::string_view::npos;
}

/// Whether a line of JSON is a record with a reply, or a list of cells.
bool isOneAnswer(std::string_view line, const Notation& notation) {
  JsonParser parser;
  const Json* value = parser.parse(line);
  if (value == nullptr || value->isScalar()) return false;
  if (value->is(Json::Kind::Object)) {
    // A list of texts is a whole column.
    return std::ranges::any_of(value->items, [](const Json& member) {
      return namesReply(member.key) && (member.items.empty() || !member.is(Json::Kind::Array) ||
                                        member.items[0].is(Json::Kind::Object));
    });
  }
  return !contains(line, '"') && scanValue(*value, notation).isPuzzle();
}

}  // namespace

std::unique_ptr<RecordReader> detectAnswers(const Head& head, const ReadOptions& options) {
  if (contains(head.bytes, '\0')) throw Error("binary data, not a file of answers");
  std::string_view rest = head.wholeLines();
  if (rest.empty() && !head.isFinal) return nullptr;
  const std::string_view first = trim(takeLine(rest));
  const bool hasGrid = scanForGrid(first, options.notation).isRecord();
  if (!options.format && !first.empty() && contains("[{\"", first[0]) &&
      !isOneAnswer(first, options.notation) && findJson(head, options))
    return detectJsonLines(head, options);
  const bool hasTags = contains(head.bytes, "think>") || contains(head.bytes, "answer>");
  if (std::unique_ptr<RecordReader> blocks =
          options.format || hasTags ? nullptr : detectBlocks(head, options))
    return blocks;
  const bool isOnlyNumbers =
      std::ranges::none_of(head.wholeLines(), isLetter) && !first.empty() && contains(first, ',') && !hasGrid;
  if ((options.format && (hasGrid || !contains(first, ' ') || contains(first, ','))) ||
      (!hasGrid && namesColumns(first)) || isOnlyNumbers) {
    if (std::unique_ptr<RecordReader> table = detectTable(head, options)) return table;
  }
  const auto lines = static_cast<std::uint64_t>(std::ranges::count(trim(rest), '\n')) + 1;
  const std::uint64_t count = parseNumber<std::uint64_t>(first).value_or(0);
  const bool isHeader = !hasGrid && (roleOfColumn(first) != ColumnRole::Other ||
                                     (head.isWhole ? count == lines : count >= lines));
  return std::make_unique<AnswerLineReader>(
      Layout{.bodyOffset = isHeader ? head.offsetOf(rest) : head.start()}, options);
}

}  // namespace sudoku
