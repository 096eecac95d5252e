#pragma once

#include "engine/generator/minimizer.hpp"
#include "pipeline/batch/answers.hpp"
#include "pipeline/jobs/explanation.hpp"
#include "pipeline/jobs/fingerprint_set.hpp"
#include "pipeline/run/job.hpp"

// The jobs of the batch commands. All but the first two are defined in the file of their name.
namespace sudoku {

/// If `unique`, a second solution makes a record fail.
Job solveJob(bool unique);
Job rateJob();
/// A count that takes long is shared among the workers that have nothing else to do.
Job countJob(std::uint64_t limit);
Job explainJob(bool asJson, ExplanationStyle style);

/// Finds the rules that the givens break, and verifies the solution that the input states, if any. If it
/// `isScoring`, it also counts the right and wrong cells of that solution, or of the next of `answers`.
Job checkJob(bool isScoring, std::unique_ptr<AnswerList> answers);

/// Drops each record whose fingerprint is in `seen`, and adds the others to it. If `exact`, that depends on
/// the cells and rules, and otherwise on the canonical form. It also drops the records that are in `known`,
/// which may be null. With `keepsCommon`, it keeps exactly those instead.
Job dedupeJob(bool exact, std::shared_ptr<FingerprintSet> seen,
              std::shared_ptr<const FingerprintSet> known = nullptr, bool keepsCommon = false);

/// Replaces each record by its solutions. Those of one puzzle are searched on all cores.
Job enumerateJob(std::uint64_t limit);
/// Replaces each record by random equivalents of it.
Job augmentJob(std::size_t copies, std::uint64_t seed, bool keepsOriginal = false);
/// Replaces each record by puzzles made from some of its givens.
Job minimizeJob(const MinimizeRequest& request, std::size_t copies, std::uint64_t seed);
/// Adds givens from the solution to each puzzle.
Job revealJob(Range clues, std::uint64_t seed);
/// Replaces each record by the puzzles with one solution that lack `removed` of its givens and have `added`
/// new ones.
Job neighborsJob(int removed, int added, bool keepsPattern);

}  // namespace sudoku
