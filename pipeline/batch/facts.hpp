#pragma once

#include "engine/equivalence/small_canonical.hpp"
#include "engine/logic/depth.hpp"
#include "pipeline/batch/batch.hpp"
#include "sudoku/generate.hpp"

// What jobs and fields need to know about the live records of a batch.
namespace sudoku {

/// Fills `batch.searches` and `batch.solutions`, unless that has been done. A record on which the search
/// gives up fails.
void search(Batch& batch);
/// Sets the outcomes from `batch.searches`, for a job that has filled those itself.
void takeSearches(Batch& batch);

/// Searches, and fails each record that has no solution or, if `unique`, several.
void requireSolution(Batch& batch, bool unique);

/// Refuses sizes that the techniques do not cover, and fails each record that has not exactly one solution.
/// So do the functions down to `depths`.
void requireRatable(Batch& batch);

using Assessor = std::function<Assessment(const HouseMap&, std::size_t index, const Inquiry&)>;
/// A record that needs nested chains is handed back until it has a batch of its own, so that it holds up no
/// other. `assessOne` is for a job that follows the steps itself.
std::vector<Assessment> assessEach(Batch& batch, Inquiry inquiry, const Assessor& assessOne = {});

/// A job that passes a `ceiling` must drop the records above it.
std::vector<int> findDepths(Batch& batch, int ceiling);

// These are facts, for `Batch::get`.

/// The ratings, with as many steps as `Needs::steps` asks for.
std::vector<Assessment> assessments(Batch& batch);
/// Ratings that stop as soon as the difficulty is known.
std::vector<Assessment> difficulties(Batch& batch);
/// A digit that a step places. The cell is numbered in its own shape.
struct Placement {
  std::uint8_t cell;
  Digit digit;
  Technique technique;
};
/// The placements of `explain`, in their order. They end early where its steps do.
std::vector<std::vector<Placement>> placements(Batch& batch);
inline std::vector<int> depths(Batch& batch) { return findDepths(batch, kGreatestDepth); }
/// The guesses of the search that proves the solution unique. It fails each record that has not exactly one.
std::vector<std::uint64_t> proofGuesses(Batch& batch);
/// Only for classic 4x4, 6x6 and 9x9.
GridList canonicalForms(Batch& batch);
inline bool hasCanonicalForm(Shape shape) { return shape.isClassic() || hasSmallCanonicalForm(shape); }

/// Refuses a batch that is not 9x9. `subject` ends in "is" or "are".
void refuseOtherShapes(Batch& batch, std::string_view subject);
void refuseRulesOnOtherShapes(Batch& batch);
void refuseMoreCluesThanCells(Batch& batch, std::optional<Range> clues);
/// Refuses the first puzzle with extra rules, for which `what` is not defined. `advice` ends the message.
void refuseExtraRules(Batch& batch, std::string_view what, std::string_view advice = "");

}  // namespace sudoku
