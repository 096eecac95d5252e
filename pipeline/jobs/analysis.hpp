#pragma once

#include <span>

#include "pipeline/records/field.hpp"

namespace sudoku {

/// Works out what jobs and fields need to know about the live records of a batch, each thing only once.
class Analysis {
 public:
  /// `fields` are those that will be written, and `countLimit` is what `count` counts to.
  Analysis(std::span<const Field> fields, std::uint64_t countLimit, SearchLimits limits);

  /// Fills `batch.searches`, counting at least to `limit`. A record on which the search gives up fails.
  void search(Batch& batch, std::uint64_t limit) const;

  /// Searches, and fails each record that has no solution or, if `unique`, several.
  void requireSolution(Batch& batch, bool unique) const;

  /// Fills `batch.assessments`, and fails each record that has not exactly one solution. A job that passes a
  /// `ceiling` must drop the records above it.
  void assess(Batch& batch, int ceiling = kHighestRating) const;
  /// The same, for a job that follows the steps itself.
  void assessWith(Batch& batch,
                  const std::function<Assessment(const HouseMap&, std::size_t index)>& assessOne) const;

  /// Computes whatever the fields still lack.
  void completeFields(Batch& batch) const;

  const SearchLimits& limits() const { return limits_; }
  /// For a job that needs the solutions, whether or not they are written.
  void keepSolutions() { keepsSolutions_ = true; }

  bool writes(Field::Kind kind) const { return hasField(fields_, kind); }

 private:
  std::vector<Field> fields_;
  std::uint64_t countLimit_;
  SearchLimits limits_;
  bool keepsSolutions_;
  /// So that one search serves both the job and the fields.
  std::uint64_t leastLimit_;
};

/// Fills `batch.canonicals`. Throws `RecordError` for a record with extra rules.
void canonicalise(Batch& batch);

/// What is broken, in words: "row r1c1 r1c2; box r1c1 r1c2".
std::string describeConflicts(const Conflicts& conflicts);

/// Throws `RecordError` for the first puzzle with extra rules, for which `what` is not defined.
void refuseExtraRules(const Batch& batch, std::string_view what);

}  // namespace sudoku
