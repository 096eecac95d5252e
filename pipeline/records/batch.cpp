#include "pipeline/records/batch.hpp"

#include <algorithm>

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

}  // namespace sudoku
