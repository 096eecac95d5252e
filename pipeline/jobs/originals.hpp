#pragma once

#include "pipeline/run/job.hpp"

namespace sudoku {

/// The records of a batch, and what has been found out about them, for a job that makes others in their
/// place.
struct Originals {
  Originals(const Batch& batch, const Shift& shift)
      : records(shift.records()),
        first(shift.firstRecord()),
        outcomes(batch.outcomes),
        problems(batch.problems),
        searches(batch.facts.searches),
        solutions(searches.empty() ? GridList() : batch.facts.solutions) {}

  std::shared_ptr<const Records> records;
  std::size_t first;
  std::vector<Outcome> outcomes;
  std::vector<Remark> problems;
  std::vector<SearchResult> searches;
  GridList solutions;

  bool isLive(std::size_t index) const { return outcomes[index].isLive(); }
  const Record& record(std::size_t index) const { return records->records()[first + index]; }
  const Notation& notation() const { return records->notation(); }
  Shape shape() const { return notation().shape(); }
  GridView puzzle(std::size_t index) const { return records->puzzles()[first + index]; }
  const RuleSet* rulesOf(std::size_t index) const { return records->rulesOf(record(index)).get(); }

  std::string problemOf(std::size_t index) const {
    const auto found = std::ranges::find(problems, index, &Remark::index);
    return found != problems.end() ? found->message : std::string(records->detailsOf(record(index))->problem);
  }
};

}  // namespace sudoku
