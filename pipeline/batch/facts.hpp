#pragma once

#include "pipeline/batch/batch.hpp"

// What jobs and fields need to know about the live records of a batch. Each thing is worked out only once.
namespace sudoku {

/// Fills `facts.searches`, as far as the brief says. A record on which the search gives up fails.
void search(Batch& batch);
/// The second half of that, for a job that has filled them itself.
void takeSearches(Batch& batch);

/// Searches, and fails each record that has no solution or, if `unique`, several.
void requireSolution(Batch& batch, bool unique);

/// Fills `facts.assessments`, and fails each record that has not exactly one solution. A job that passes a
/// `ceiling` must drop the records above it.
void assess(Batch& batch, int ceiling = kHighestRating);
/// The same, for a job that follows the steps itself.
void assessWith(Batch& batch, const std::function<Assessment(const HouseMap&, std::size_t index)>& assessOne);

/// Fills `facts.canonicals`.
void canonicalise(Batch& batch);

/// Refuses the first puzzle with extra rules, for which `what` is not defined.
void refuseExtraRules(Batch& batch, std::string_view what);

}  // namespace sudoku
