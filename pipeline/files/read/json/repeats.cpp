#include "pipeline/files/read/json/repeats.hpp"

#include "engine/core/grid_text.hpp"
#include "pipeline/files/read/cell_text.hpp"

namespace sudoku {
namespace {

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
                          ? member.isScalar() && member.text.size() < kSuspiciousCells
                          : decodeText(member, use == Slot::Use::Puzzle ? puzzle : solution.emplace());
    if (fits && member.key == slots_[i].key) continue;
    records.removeLast();
    return false;
  }
  if (solution && options_.wantsStatedSolution) records.editDetails().statedSolution = solution;
  return true;
}

void JsonRepeats::remember(const JsonRecord& record) {
  if (!slots_.empty() || record.form != JsonRecord::Form::Plain || record.puzzleMember == nullptr ||
      options_.wantsColumns || !options_.answerColumn.empty())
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
