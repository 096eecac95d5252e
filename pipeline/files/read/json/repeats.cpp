#include "pipeline/files/read/json/repeats.hpp"

#include "engine/core/grid_text.hpp"
#include "pipeline/files/read/cell_text.hpp"

namespace sudoku {
namespace {

bool isPlainRemark(const Json& value) { return value.isScalar() && isTooShortForGrid(value); }

bool decodeText(const Json& value, Grid& grid) {
  return value.text.size() == kCellCount && decodeGrid(value.text.data(), grid);
}

}  // namespace

bool JsonRepeats::addLikeBefore(Records& records, Place place, const Json& value) const {
  if (slots_.empty() || !value.is(Json::Kind::Object) || value.items.size() != slots_.size()) return false;
  Grid& puzzle = records.add(place);
  std::optional<Grid> solution;
  for (std::size_t i = 0; i < slots_.size(); ++i) {
    const Json& member = value.items[i];
    const Slot::Use use = slots_[i].use;
    const bool fits = use == Slot::Use::Other
                          ? isPlainRemark(member)
                          : decodeText(member, use == Slot::Use::Puzzle ? puzzle : solution.emplace());
    if (!fits || member.key != slots_[i].key) return finish(records, false, solution);
  }
  return finish(records, true, solution);
}

void JsonRepeats::remember(const JsonRecord& record, std::string_view text) {
  if (!slots_.empty() || record.owner || record.form != JsonRecord::Form::Plain ||
      record.puzzleMember == nullptr || options_.wantsColumns || !options_.answerColumn.empty())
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
  for (std::size_t i = 0; i < slots_.size(); ++i) {
    const Json& member = record.value->items[i];
    const bool isGrid = slots_[i].use != Slot::Use::Other;
    const bool isPlain =
        isGrid ? member.text.size() == kCellCount && text.substr(member.offset + 1, kCellCount) == member.text
               : isPlainRemark(member);
    if (!isPlain) return;
    if (isGrid) grids_.emplace_back(member.offset + 1, slots_[i].use);
  }
  text_ = text;
}

bool JsonRepeats::addSameText(Records& records, Place place, std::string_view text) const {
  if (text.size() != text_.size() || text.empty()) return false;
  Grid& puzzle = records.add(place);
  std::optional<Grid> solution;
  std::size_t at = 0;
  bool isSame = true;
  for (const auto& [start, use] : grids_) {
    isSame &= text.substr(at, start - at) == std::string_view(text_).substr(at, start - at) &&
              decodeGrid(&text[start], use == Slot::Use::Puzzle ? puzzle : solution.emplace());
    at = start + kCellCount;
  }
  return finish(records, isSame && text.substr(at) == std::string_view(text_).substr(at), solution);
}

bool JsonRepeats::finish(Records& records, bool fits, const std::optional<Grid>& solution) const {
  if (!fits) records.removeLast();
  if (fits && solution && options_.wantsStatedSolution) records.editDetails().statedSolution = solution;
  return fits;
}

}  // namespace sudoku
