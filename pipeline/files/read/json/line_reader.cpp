#include "pipeline/files/read/json/line_reader.hpp"

#include "engine/core/grid_text.hpp"
#include "pipeline/files/read/cell_text.hpp"

namespace sudoku {
namespace {

/// Files that were joined may have a byte-order mark on any line.
std::string_view withoutMark(std::string_view line) {
  return line.substr(line.starts_with("\xef\xbb\xbf") ? 3 : 0);
}

bool decodeText(const Json& value, Grid& grid) {
  return value.text.size() == kCellCount && decodeGrid(value.text.data(), grid);
}

}  // namespace

bool startsJsonObject(std::string_view line) {
  line = trim(withoutMark(line));
  return line.starts_with('{') && trim(line.substr(1)).starts_with('"');
}

void JsonLineReader::add(Records& records, LineCursor::Line line) {
  const Json* value = parser_.parse(withoutMark(line.text));
  if (value == nullptr) return addScanned(records, line.place, {.problem = parser_.problem()}, line.text);
  if (addLikeBefore(records, line.place, *value)) return;

  JsonRecord record = inspector_.inspect(*value);
  if (record.form == JsonRecord::Form::None && holdsOtherPuzzles(*value))
    record.puzzle.problem = "a collection of puzzles stands on this line, among lines with one record each";
  inspector_.add(records, line.place, record);
  if (slots_.empty()) remember(record);
}

/// Most files repeat the same few keys on every line, and what they mean need not be found out again.
bool JsonLineReader::addLikeBefore(Records& records, Place place, const Json& value) const {
  if (slots_.empty() || value.items.size() != slots_.size()) return false;
  Grid& puzzle = records.add(place);
  std::optional<Grid> solution;
  for (std::size_t i = 0; i < slots_.size(); ++i) {
    const Json& member = value.items[i];
    const Slot::Use use = slots_[i].use;
    const bool fits = use == Slot::Use::Other
                          ? member.isScalar() && member.text.size() < kSuspiciousCells
                          : decodeText(member, use == Slot::Use::Puzzle ? puzzle : solution.emplace());
    if (fits && member.key == slots_[i].key) continue;
    records.removeLast();
    return false;
  }
  if (solution && inspector_.options().wantsStatedSolution) records.editDetails().statedSolution = solution;
  return true;
}

void JsonLineReader::remember(const JsonRecord& record) {
  const ReadOptions& options = inspector_.options();
  if (record.form != JsonRecord::Form::Plain || record.puzzleMember == nullptr || options.wantsColumns ||
      !options.answerColumn.empty())
    return;
  for (const Json& member : record.value->items) {
    const ColumnRole role = roleOfColumn(member.key);
    const Slot::Use use = &member == record.puzzleMember     ? Slot::Use::Puzzle
                          : &member == record.solutionMember ? Slot::Use::Solution
                                                             : Slot::Use::Other;
    // Only names that say what they hold mean the same whatever stands there.
    const bool isSure =
        use == Slot::Use::Puzzle     ? role == ColumnRole::Puzzle || role == ColumnRole::PerhapsPuzzle
        : use == Slot::Use::Solution ? role == ColumnRole::Solution
                                     : role == ColumnRole::Other && !resemblesRule(member.key);
    if (!isSure) return slots_.clear();
    slots_.push_back({std::string(member.key), use});
  }
}

}  // namespace sudoku
