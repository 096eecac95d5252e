#pragma once

#include <cstdint>
#include <memory>
#include <optional>

#include "pipeline/batch/records.hpp"
#include "sudoku/solve.hpp"

namespace sudoku {

/// Part `index` of `count`, counted from 0.
struct Shard {
  std::uint64_t index = 0;
  std::uint64_t count = 1;

  std::uint64_t begin(std::uint64_t total) const { return boundary(index, total); }
  std::uint64_t end(std::uint64_t total) const { return boundary(index + 1, total); }

 private:
  std::uint64_t boundary(std::uint64_t part, std::uint64_t total) const {
    return total / count * part + total % count * part / count;
  }
};

/// What a worker has spent on steps that go one at a time, in order.
struct TurnTime {
  double waiting = 0;
  double inside = 0;
};

/// A range of a source: bytes, compressed members, rows or indexes.
class Chunk {
 public:
  virtual ~Chunk() = default;

  /// In a worker. Returns what is left of the chunk if `records` is full, and otherwise null. If it throws,
  /// the records that it has added are still worked on and written.
  virtual std::unique_ptr<Chunk> load(Records& records, const SearchLimits& limits, TurnTime& turns) = 0;

  /// Roughly, for sizing the work.
  std::uint64_t recordCount = 0;
  std::optional<std::uint64_t> recordsAfter;
  /// The memory that it holds, or needs beyond a worker's own.
  std::size_t bytes = 0;
  /// Its part of the whole source, from 0 to 1; 0 if that is not known.
  double share = 0;
};

/// Where a run's records come from.
class Source {
 public:
  virtual ~Source() = default;

  /// Serial, so it does as little as it can: whatever can be done in `Chunk::load` is. A source that can
  /// count its records hands out `wanted` of them. Null at the end. The workers start on the chunks in this
  /// order.
  virtual std::unique_ptr<Chunk> claim(std::size_t wanted) = 0;

  /// From any thread: ends a `claim` that waits for a slow pipe.
  virtual void interrupt() {}
};

}  // namespace sudoku
