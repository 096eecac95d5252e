#include "pipeline/batch/batch.hpp"

#include <algorithm>

#include "engine/constraints/faults.hpp"

namespace sudoku {
namespace {

template <class Value>
void copyPart(const std::vector<Value>& all, std::size_t first, std::size_t count, std::vector<Value>& part) {
  part.assign(all.data() + std::min(first, all.size()), all.data() + std::min(first + count, all.size()));
}

}  // namespace

void Batch::view(std::shared_ptr<const Records> records, std::size_t first, std::size_t count) {
  records_ = std::move(records);
  viewed_ = records_->records().data() + first;
  first_ = first;
  mayHandBack = true;
  facts_.clear();
  refusal_ = nullptr;

  const Findings& known = records_->known;
  copyPart(known.outcomes, first, count, outcomes);
  outcomes.resize(count);
  for (std::size_t index = 0; index < count && records_->hasDetails(); ++index) {
    if (!hasPuzzle(index)) outcomes[index].status = viewed_[index].status;
  }
  copyPart(known.searches, first, count, searches);
  copyPart(known.problems, first, count, problems);
  if (!known.solutions.empty()) solutions.assign(known.solutions, first, count);
  remarks.clear();
  for (const auto& [kind, index, message] : known.remarks) {
    // One may come after the last record.
    if (index >= first && (index < first + count || first + count == records_->size()))
      remarks.push_back({kind, index - first, message});
  }
}

std::shared_ptr<const HouseMap> Batch::houseMapOf(std::size_t index) const {
  const std::shared_ptr<CompiledRules> rules = rulesOf(index) != nullptr ? compiledRulesOf(index) : nullptr;
  return {rules, rules != nullptr ? &rules->houseMap() : &HouseMap::of(shape())};
}

std::string Batch::describeConflicts(std::size_t index) const {
  if (!shape().isClassic()) return describeRepeats(puzzle(index));
  return describeFaults(puzzles()[index], nullptr, compiledRulesOf(index)->engine());
}

void Batch::refuse(std::size_t index, const std::string& why) {
  handBack(index);
  refusal_ = std::make_exception_ptr(RecordError(viewed_[index].place, why));
}

void Batch::handBack(std::size_t index) {
  if (index >= size()) return;
  outcomes.resize(index);
  std::erase_if(remarks, [&](const Remark& remark) { return remark.index >= index; });
  // A refused record has gone back with the rest, and will be met again.
  refusal_ = nullptr;
}

}  // namespace sudoku
