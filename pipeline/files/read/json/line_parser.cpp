#include "pipeline/files/read/json/line_parser.hpp"

namespace sudoku {
namespace {

/// Files that were joined may have a byte-order mark on any line.
std::string_view withoutMark(std::string_view line) {
  return line.substr(line.starts_with("\xef\xbb\xbf") ? 3 : 0);
}

}  // namespace

bool startsJsonObject(std::string_view line) {
  line = trim(withoutMark(line));
  return line.starts_with('{') && trim(line.substr(1)).starts_with('"');
}

void JsonLineParser::add(Records& records, LineCursor::Line line) {
  const std::string_view text = withoutMark(line.text);
  if (repeats_.add(records, line.place, text)) return;
  const Json* value = parser_.parse(text);
  if (value == nullptr) return addScanned(records, line.place, {.problem = parser_.problem()}, line.text);

  JsonRecord record = inspector_.inspect(*value);
  if (record.form == JsonRecord::Form::None && holdsOtherPuzzles(*value, inspector_.notation()))
    record.puzzle.problem = "a collection of puzzles stands on this line, among lines with one record each";
  inspector_.add(records, line.place, record);
  repeats_.remember(record, text);
}

}  // namespace sudoku
