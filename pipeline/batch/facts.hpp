#pragma once

#include "engine/logic/depth.hpp"
#include "pipeline/batch/batch.hpp"
#include "sudoku/generate.hpp"

// What jobs and fields need to know about the live records of a batch. Each thing is worked out only once.
namespace sudoku {

/// Fills `facts.searches`, as far as the brief says. A record on which the search gives up fails.
void search(Batch& batch);
/// The second half of that, for a job that has filled them itself.
void takeSearches(Batch& batch);

/// Searches, and fails each record that has no solution or, if `unique`, several.
void requireSolution(Batch& batch, bool unique);

/// Refuses rules that the techniques do not cover, and fails each record that has not exactly one solution.
/// So do the functions down to `findDepths`.
void requireRatable(Batch& batch);

using Assessor = std::function<Assessment(const HouseMap&, std::size_t index, const Inquiry&)>;
/// A record that needs nested chains is handed back until it has a batch of its own, so that it holds up no
/// other. `assessOne` is for a job that follows the steps itself.
std::vector<Assessment> assessEach(Batch& batch, Inquiry inquiry, const Assessor& assessOne = {});

/// Fills `facts.assessments`.
void assess(Batch& batch);
/// Fills `facts.difficulties`.
void assessDifficulty(Batch& batch);
/// Fills `facts.depths`. A job that passes a `ceiling` must drop the records above it.
void findDepths(Batch& batch, int ceiling = kGreatestDepth);

/// Fills `facts.proofGuesses`, and fails each record that has not exactly one solution.
void countProofGuesses(Batch& batch);

/// Fills `facts.canonicals`.
void canonicalise(Batch& batch);

/// Refuses a batch that is not 9x9. `subject` ends in "is" or "are".
void refuseOtherShapes(Batch& batch, std::string_view subject);
void refuseRulesOnOtherShapes(Batch& batch);
void refuseMoreCluesThanCells(Batch& batch, std::optional<Range> clues);
/// Refuses the first puzzle with extra rules, for which `what` is not defined.
void refuseExtraRules(Batch& batch, std::string_view what);

}  // namespace sudoku
