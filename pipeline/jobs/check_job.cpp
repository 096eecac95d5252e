#include "pipeline/jobs/check_job.hpp"

#include <fmt/format.h>

#include "engine/rules/classic.hpp"
#include "engine/rules/registry.hpp"

namespace sudoku {
namespace {

/// Empty if the solution is right.
std::string findFaults(const Grid& puzzle, const Grid* solution, const ValidationEngine& engine) {
  Conflicts faults = engine.runAll(puzzle);
  if (solution == nullptr) return describeConflicts(faults);

  const CellSet blank = CellSet::where([&](Cell cell) { return (*solution)[cell] == kBlank; });
  const CellSet changed =
      CellSet::where([&](Cell cell) { return puzzle[cell] != kBlank && puzzle[cell] != (*solution)[cell]; }) -
      blank;
  if (!changed.empty()) faults.rules.push_back({"solution changes the givens", changed});
  if (!blank.empty()) faults.rules.push_back({"solution leaves blank", blank});
  for (const Conflicts::BrokenRule& rule : engine.runAll(*solution).rules)
    faults.rules.push_back({"solution breaks " + rule.name, rule.cells});
  return describeConflicts(faults);
}

}  // namespace

void CheckJob::run(Batch& batch, Shift& /*shift*/) {
  batch.facts.reports.resize(batch.size());
  for (std::size_t index = 0; index < batch.size(); ++index) {
    if (!batch.isLive(index)) continue;
    const Grid& puzzle = batch.puzzles()[index];
    const Details* details = batch.detailsOf(index);
    if (details != nullptr && !details->solutionProblem.empty()) {
      batch.fail(index, Status::Malformed,
                 fmt::format("the solution cannot be checked: {}", details->solutionProblem));
      continue;
    }

    // A right solution that keeps the givens vouches for them too.
    const Grid* solution =
        details != nullptr && details->statedSolution ? &*details->statedSolution : nullptr;
    const bool isPlainlyRight =
        batch.rulesOf(index) == nullptr && obeysClassicRules(solution != nullptr ? *solution : puzzle) &&
        (solution == nullptr || (solution->isComplete() && keepsGivens(*solution, puzzle)));
    const std::string faults =
        isPlainlyRight ? "" : findFaults(puzzle, solution, batch.compiledRulesOf(index)->engine());
    batch.facts.reports[index] = faults.empty() ? "ok" : batch.keep("conflict " + faults);
    if (!faults.empty()) batch.fail(index, Status::Conflict, "conflict: " + faults);
  }
}

}  // namespace sudoku
