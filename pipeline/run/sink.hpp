#pragma once

#include <span>
#include <string_view>

#include "pipeline/batch/field.hpp"
#include "pipeline/run/bookmark.hpp"

namespace sudoku {

/// Where a run's results go.
class Sink {
 public:
  virtual ~Sink() = default;

  /// They are computed before `encode`.
  virtual std::span<const Field> fields() const = 0;

  /// In a worker: turns the records that are not dropped into bytes. It may still refuse one.
  /// Returns their size before any packing.
  virtual std::size_t encode(Batch& batch, Buffer& out) = 0;

  /// Serial, in order: takes the bytes of one or more records. Returns false if it wants no more, and the run
  /// is then complete.
  virtual bool write(std::string_view bytes) = 0;

  /// Serial: a stopped run could go on after what has been written so far.
  virtual void mark(const Bookmark& /*bookmark*/) {}

  /// Called only if the run is complete.
  virtual void commit(const Tally& /*total*/) {}
};

}  // namespace sudoku
