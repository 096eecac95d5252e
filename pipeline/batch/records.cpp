#include "pipeline/batch/records.hpp"

#include <algorithm>
#include <utility>

#include "engine/rules/registry.hpp"

namespace sudoku {

std::span<const Column> Records::columnsOf(const Record& record) const {
  const Details* details = detailsOf(record);
  if (details == nullptr) return {};
  return std::span(columns_).subspan(details->firstColumn, details->columnCount);
}

void Records::clear() {
  origin = {};
  text = {};
  owners.clear();
  firstIndex.reset();
  originals = nullptr;
  originalIndexes.clear();
  continuation.reset();
  if (!notation_.isClassic()) setNotation(Notation::classic());
  known.outcomes.clear();
  known.searches.clear();
  known.solutions.resize(0);
  known.problems.clear();
  known.remarks.clear();
  statedSolutions_.resize(0);
  guesses = 0;
  endsSource = false;
  size_ = 0;
  details_.clear();
  columns_.clear();
  arena_.clear();
  sharedRules_.reset();
  hasRules_ = false;
  otherBytes_ = 0;
}

void Records::setNotation(const Notation& notation) {
  notation_ = notation;
  bytesEach_ = std::max<std::size_t>(notation.cellCount() + 47, 128);
  const std::size_t room = std::exchange(room_, 0);
  puzzles_.reset(notation.shape(), room);
  room_ = room;
  known.solutions.reset(notation.shape());
  statedSolutions_.reset(notation.shape());
}

void Records::makeRoom(std::size_t more) {
  constexpr std::size_t kStep = 256;
  if (size_ + more <= room_) return;
  // Records are used again after memory has run out, so the room counts only once it is there.
  const std::size_t room = size_ + std::max(more, kStep);
  records_.resize(room);
  puzzles_.resize(room);
  room_ = room;
}

std::span<Digit> Records::addMany(std::size_t count) {
  makeRoom(count);
  std::ranges::fill(std::span(records_).subspan(size_, count), Record());
  return {puzzles_.at(std::exchange(size_, size_ + count)), count * notation_.cellCount()};
}

std::span<Grid> Records::addManyClassic(std::size_t count) {
  addMany(count);
  return puzzles_.classic().subspan(size_ - count, count);
}

Digit* Records::addCopy(const Records& other, std::size_t index) {
  const Record& original = other.records_[index];
  Digit* puzzle = add(original.place);
  records_[size_ - 1].status = original.status;
  if (const Details* details = other.detailsOf(original)) {
    (editDetails() = *details).columnCount = 0;
    details_.back().firstColumn = 0;
    if (details->statedSolution) setStatedSolution(other.statedSolutionOf(original));
    otherBytes_ += details->damagedText.value_or("").size();
  }
  setRules(other.rulesOf(original));
  return puzzle;
}

void Records::addFailure(Place place, std::string problem, Status status) {
  std::fill_n(add(place), notation_.cellCount(), kBlank);
  markFailed(std::move(problem), status);
}

void Records::markFailed(std::string problem, Status status) {
  records_[size_ - 1].status = status;
  editDetails().problem = keep(std::move(problem));
}

Details& Records::editDetails() {
  std::uint32_t& index = records_[size_ - 1].details;
  if (index == Record::kNoDetails) {
    index = static_cast<std::uint32_t>(details_.size());
    details_.emplace_back();
    otherBytes_ += sizeof(Details);
  }
  return details_[index];
}

void Records::setStatedSolution(GridView solution) {
  editDetails().statedSolution = static_cast<std::uint32_t>(statedSolutions_.size());
  statedSolutions_.add(solution);
  otherBytes_ += notation_.cellCount();
}

void Records::setRules(std::shared_ptr<const RuleSet> rules) {
  if (!rules) return;
  hasRules_ = true;
  // What is written counts too, so marks do even if they are shared.
  const bool isShared = !details_.empty() && details_.back().rules == rules;
  otherBytes_ += (isShared ? 0 : sizeof(RuleSet)) + (rules->pencilMarks ? kPencilMarkPlaces : 0) +
                 2 * sizeof(Cage) * rules->cages.size();
  for (const Mark& mark : rules->marks) otherBytes_ += sizeof(Mark) + 8 * mark.cells.size();
  editDetails().rules = std::move(rules);
}

void Records::addColumn(Column column) {
  Details& details = editDetails();
  if (details.columnCount++ == 0) details.firstColumn = static_cast<std::uint32_t>(columns_.size());
  columns_.push_back(column);
  otherBytes_ += sizeof(Column) + column.name.size() + column.text.size();
}

void Records::addRules(const std::shared_ptr<const RuleSet>& rules) {
  if (!rules) return;
  hasRules_ = true;
  sharedRules_ = rules;
  for (Details& details : details_) {
    if (!details.rules) continue;
    RuleSet both = *details.rules;
    for (const std::string& name : rules->names) addRuleName(both, name);
    details.rules = std::make_shared<const RuleSet>(std::move(both));
  }
}

std::string_view Records::keep(std::string kept) {
  otherBytes_ += sizeof(std::string) + kept.size();
  return arena_.emplace_back(std::move(kept));
}

}  // namespace sudoku
