#include "pipeline/batch/batch.hpp"

#include <algorithm>

#include "engine/constraints/faults.hpp"
#include "engine/rules/registry.hpp"

namespace sudoku {

void Batch::start(std::size_t items) {
  outcomes.clear();
  facts.searches.clear();
  facts.assessments.clear();
  facts.difficulties.clear();
  facts.depths.clear();
  facts.proofGuesses.clear();
  facts.canonicals.clear();
  facts.correctCells.clear();
  facts.reports.clear();
  facts.otherGuesses.clear();
  problems.clear();
  notes.clear();
  warnings.clear();
  guesses = 0;
  items_ = items;
  kept_.clear();
  keptBytes_ = 0;
  mayHandBack_ = true;
  sequels_.clear();
  refusal_ = nullptr;
}

void Batch::view(const Records& records, std::size_t first, std::size_t count) {
  records_ = &records;
  viewed_ = records.records().subspan(first, count).data();
  first_ = first;
  outcomes.assign(count, {});
  for (std::size_t index = 0; index < count && records.hasDetails(); ++index)
    outcomes[index].status = viewed_[index].status;

  if (records.solutions.empty()) return;
  facts.solutions.assign(records.solutions, first, count);
  facts.searches.assign(count, {.count = 1});
  for (std::size_t index = 0; index < count; ++index) outcomes[index].hasSolution = hasPuzzle(index);
}

Records& Batch::scratchRecords(const Notation& notation) {
  scratch_.clear();
  scratch_.setNotation(notation);
  return scratch_;
}

std::shared_ptr<CompiledRules> Batch::compile(const RuleSet* rules) const {
  static const RuleSet kClassic;
  const RuleSet& wanted = rules != nullptr ? *rules : kClassic;
  if (!lastRules_ || lastRules_->rules() != wanted) lastRules_ = std::make_shared<CompiledRules>(wanted);
  return lastRules_;
}

std::shared_ptr<CompiledRules> Batch::compileWithoutPencilMarks(const RuleSet& rules) const {
  RuleSet rest = rules;
  rest.pencilMarks.reset();
  return compile(&rest);
}

std::string Batch::describeConflicts(std::size_t index) const {
  if (!shape().isClassic()) return describeRepeats(puzzle(index));
  return describeFaults(puzzles()[index], nullptr, compiledRulesOf(index)->engine());
}

void Batch::fail(std::size_t index, Status status, std::string message) {
  outcomes[index].status = status;
  problems.push_back({index, std::move(message)});
}

std::string_view Batch::problemOf(std::size_t index) const {
  if (!hasPuzzle(index)) return detailsOf(index)->problem;
  return std::ranges::find(problems, index, &Remark::index)->message;
}

std::string_view Batch::keep(std::string text) {
  keptBytes_ += text.size();
  return kept_.emplace_back(std::move(text));
}

void Batch::refuse(std::size_t index, const std::string& why) {
  const Place place = viewed_[index].place;
  handBack(index);
  refusal_ = std::make_exception_ptr(RecordError(place, why));
}

void Batch::replaceBy(Series sequel) {
  outcomes.clear();
  problems.clear();
  sequels_.push_back(std::move(sequel));
}

void Batch::handBack(std::size_t index) {
  if (index >= items_) return;
  items_ = index;
  outcomes.resize(std::min(index, size()));
  for (std::vector<Remark>* list : {&problems, &notes})
    std::erase_if(*list, [&](const Remark& problem) { return problem.index >= index; });
  // A refused record has gone back with the rest, and will be met again.
  refusal_ = nullptr;
}

}  // namespace sudoku
