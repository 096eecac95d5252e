#pragma once

#include <cstdint>

#include "pipeline/batch/diagnostic.hpp"

namespace sudoku {

/// Hears what a run has to say. By itself it ignores everything.
class Observer {
 public:
  virtual ~Observer() = default;

  /// From the writer, in the order of the records.
  virtual void report(const Diagnostic& /*diagnostic*/) {}
  /// Before all else: a stopped run has done that many records.
  virtual void takeOver(std::uint64_t /*records*/, double /*share*/) {}
  /// From the writer, before the sink gets more bytes.
  virtual void beforeWriting() {}
  /// After the last record, and before the sink is committed.
  virtual void finish(std::uint64_t /*failed*/) {}
  /// From any worker: that many more records are done, which are that share of the source, or 0.
  virtual void advance(std::uint64_t /*records*/, double /*share*/) {}
};

}  // namespace sudoku
