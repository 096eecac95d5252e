#include "pipeline/files/read/json_splitter.hpp"

#include <algorithm>
#include <utility>

#include "pipeline/files/read/cell_text.hpp"
#include "pipeline/files/read/json_record.hpp"
#include "pipeline/files/rules_json.hpp"

namespace sudoku {
namespace {

constexpr std::size_t kUnfinished = std::string_view::npos;

[[noreturn]] void refuseDepth(Place place) {
  throw RecordError(place, fmt::format("the JSON is nested deeper than the limit of {}", kDeepestJson));
}

std::size_t sizeOfString(std::string_view text) {
  for (std::size_t at = 1; at < text.size(); at += text[at] == '\\' ? 2 : 1) {
    if (text[at] == '"') return at + 1;
  }
  return kUnfinished;
}

/// The size of the value with which `text` starts, by its brackets and quotes alone.
std::size_t sizeOfValue(std::string_view text, bool atEnd, Place place) {
  if (text[0] == '"') return sizeOfString(text);
  if (text[0] != '[' && text[0] != '{') {
    const std::size_t end = text.find_first_of(" \t\r\n,:[]{}\"");
    return end == std::string_view::npos && atEnd ? text.size() : end;
  }
  std::size_t depth = 0;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const char c = text[at];
    if (c == '"') {
      const std::size_t size = sizeOfString(text.substr(at));
      if (size == kUnfinished) break;
      at += size - 1;
    } else if (c == '[' || c == '{') {
      if (++depth > kDeepestJson) refuseDepth(place);
    } else if ((c == ']' || c == '}') && --depth == 0) {
      return at + 1;
    }
  }
  return kUnfinished;
}

}  // namespace

std::size_t JsonSplitter::cut(std::string_view bytes, bool atEnd, std::vector<Place>& found) {
  Place place;
  while (place.offset < bytes.size()) {
    const std::string_view rest = bytes.substr(place.offset);
    std::size_t size = 1;
    if (contains(",:]}", rest[0]) || (!inList() && contains("[{", rest[0]))) {
      takePunctuation(rest[0], place);
    } else if (!isSpace(rest[0])) {
      size = sizeOfValue(rest, atEnd, place);
      if (size == kUnfinished) break;
      if (size > kLongestRecord) refuseLongRecord(place);
      takeValue(rest.substr(0, size), {place.line, place.offset, static_cast<std::uint32_t>(size)}, found);
    }
    place.line += static_cast<std::uint32_t>(std::ranges::count(rest.substr(0, size), '\n'));
    place.offset += static_cast<std::uint32_t>(size);
  }

  const auto columnAt = [&](std::size_t offset) {
    const std::size_t lineEnd = bytes.substr(0, offset).rfind('\n');
    return lineEnd == std::string_view::npos ? columnsBefore_ + offset : offset - lineEnd - 1;
  };
  if (atEnd && (place.offset < bytes.size() || !open_.empty())) {
    const std::string_view written = bytes.substr(0, bytes.find_last_not_of(" \t\r\n") + 1);
    place.line = static_cast<std::uint32_t>(std::ranges::count(written, '\n'));
    throw RecordError(place, fmt::format("the JSON is cut short after column {}", columnAt(written.size())));
  }
  columnsBefore_ = columnAt(place.offset);
  return place.offset;
}

void JsonSplitter::takeValue(std::string_view value, Place place, std::vector<Place>& found) {
  if (open_.empty() && value == "```") return;
  if (!inList()) {
    if (open_.empty()) throw RecordError(place, excerpt(value) + " stands outside the JSON document");
    outline_.append(" ").append(value);
    if (value[0] == '"') lastString_ = value.substr(1, value.size() - 2);
    return;
  }

  if (list_ == List::Records ||
      (list_ == List::Unknown && inspectJsonRecord(parseJson(value).value, {}).isRecord())) {
    found.push_back(place);
  }
  if (open_.empty()) return;
  // One item stands for all, but a missing comma must still show.
  if (outline_.ends_with("[ 0,")) {
    outline_.pop_back();
  } else if (outline_.ends_with('[')) {
    outline_ += " 0";
  } else {
    throw RecordError(place, "invalid JSON: expected one comma between two items");
  }
}

void JsonSplitter::takePunctuation(char c, Place place) {
  outline_ += c;
  if (outline_.size() > kLongestRecord)
    throw RecordError(place, "the JSON around the puzzles is longer than the limit of 1 MiB");
  if (c == ':') key_ = lastString_;
  if (c == ':' && isRulesKey(toLower(key_)))
    throw RecordError(
        place, fmt::format("the key {} stands outside the records; give it in each of them", excerpt(key_)));
  if (c == '[' || c == '{') {
    if (open_.size() == kDeepestJson) refuseDepth(place);
    open_ += c;
    list_ = key_ == listKey_                             ? List::Records
            : roleOfColumn(key_) == ColumnRole::Solution ? List::Solutions
                                                         : List::Unknown;
    return;
  }
  const bool closes = c == ']' || c == '}';
  if (open_.empty() || (closes && open_.back() != (c == ']' ? '[' : '{'))) {
    throw RecordError(place, fmt::format("invalid JSON: unexpected '{}'", c));
  }
  if (closes) open_.pop_back();
  if (!open_.empty()) return;
  const std::string error = parseJson(std::exchange(outline_, {})).error;
  if (!error.empty()) throw RecordError(place, "invalid JSON in the document that ends here: " + error);
  key_.clear();
}

}  // namespace sudoku
