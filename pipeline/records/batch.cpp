#include "pipeline/records/batch.hpp"

#include <algorithm>
#include <utility>

namespace sudoku {

void Batch::clear() {
  text = {};
  lineCount = 0;
  records.clear();
  puzzles.clear();
  searchedTo = 0;
  searches.clear();
  solutionsSettled = false;
  assessments.clear();
  canonicals.clear();
  fingerprints.clear();
  reports.clear();
  guesses = 0;
  problems.clear();
  warnings.clear();
  endsRun = false;
  details_.clear();
  columns_.clear();
  arena_.clear();
}

void Batch::addFailure(Problem problem, Status status) {
  add(problem.place);
  records.back().status = status;
  records.back().hasPuzzle = false;
  problems.push_back(std::move(problem));
}

void Batch::fail(std::size_t index, Status status, std::string message) {
  records[index].status = status;
  problems.push_back({records[index].place, std::move(message)});
}

void Batch::warn(std::string message) {
  constexpr std::size_t kMostWarnings = 20;
  if (warnings.size() < kMostWarnings && std::ranges::count(warnings, message) == 0)
    warnings.push_back(std::move(message));
}

Details& Batch::editDetails(std::size_t index) {
  std::uint32_t& details = records[index].details;
  if (details == Record::kNoDetails) {
    details = static_cast<std::uint32_t>(details_.size());
    details_.emplace_back();
  }
  return details_[details];
}

void Batch::addColumn(Column column) {
  Details& details = editDetails(size() - 1);
  if (details.columnCount++ == 0) details.firstColumn = static_cast<std::uint32_t>(columns_.size());
  columns_.push_back(column);
}

std::span<const Column> Batch::columnsOf(std::size_t index) const {
  const Details* details = detailsOf(index);
  if (details == nullptr) return {};
  return std::span(columns_).subspan(details->firstColumn, details->columnCount);
}

void Batch::repeatRecords(std::size_t times) {
  const std::size_t count = size();
  const auto repeat = [&](auto& items) {
    if (items.size() < count) return;
    items.resize(count * times);
    for (std::size_t index = items.size(); index-- > 0;) items[index] = items[index / times];
  };
  repeat(records);
  repeat(puzzles);
  repeat(searches);
  repeat(solutions);
  for (std::size_t index = 0; index < size(); ++index) records[index].isExtraCopy = index % times != 0;
  assessments.clear();
  canonicals.clear();
}

void Batch::replaceStatedSolution(std::size_t index, const Grid& solution) {
  Details own = editDetails(index);
  own.statedSolution = solution;
  const std::uint32_t shared = std::exchange(own.firstColumn, static_cast<std::uint32_t>(columns_.size()));
  for (std::uint32_t i = 0; i < own.columnCount; ++i) {
    Column column = columns_[shared + i];
    if (column.kind == Column::Kind::Solution) column.text = keep(solution.toString());
    columns_.push_back(column);
  }
  records[index].details = static_cast<std::uint32_t>(details_.size());
  details_.push_back(std::move(own));
}

}  // namespace sudoku
