#pragma once

#include <string>
#include <vector>

#include "engine/core/grid_list.hpp"
#include "pipeline/batch/diagnostic.hpp"
#include "pipeline/batch/status.hpp"
#include "sudoku/solve.hpp"

namespace sudoku {

/// What has become of a record.
struct Outcome {
  Status status = Status::Ok;
  bool hasSolution = false;
  /// Left out of the output, as by a filter.
  bool dropped = false;
  /// One of several results of a record, which is counted only with the last.
  bool isExtra = false;

  bool isLive() const { return !dropped && !isFailure(status); }
};

/// Something to tell the user when the record with that index has its turn.
struct Remark {
  Diagnostic::Kind kind;
  std::size_t index;
  std::string message;
};

/// What is known about some records besides what they hold. The first four are empty, or have an entry for
/// each.
struct Findings {
  std::vector<Outcome> outcomes;
  std::vector<SearchResult> searches;
  /// Only those of records with `hasSolution` mean anything.
  GridList solutions;
  /// Why a record that holds a puzzle has failed. It may end after the last such.
  std::vector<std::string> problems;
  std::vector<Remark> remarks;

  void fail(std::size_t index, Status status, std::string problem) {
    outcomes[index].status = status;
    problems.resize(outcomes.size());
    problems[index] = std::move(problem);
  }

  /// Adds a remark, unless it is a repeat or there are many already.
  void warnAt(std::size_t index, std::string message, Diagnostic::Kind kind = Diagnostic::Kind::Warning) {
    // A note is about one record, so it may be repeated.
    if (kind == Diagnostic::Kind::Note
            ? remarks.size() < kMostWarnings / 2
            : remarks.size() < kMostWarnings && std::ranges::count(remarks, message, &Remark::message) == 0)
      remarks.push_back({kind, index, std::move(message)});
  }
};

}  // namespace sudoku
