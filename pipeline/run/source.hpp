#pragma once

#include <cstdint>
#include <optional>

#include "pipeline/run/bookmark.hpp"
#include "pipeline/run/chunk.hpp"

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

/// Where a run's records come from.
class Source {
 public:
  virtual ~Source() = default;

  /// Serial, so it does as little as it can: whatever can be done when a chunk is loaded is. A chunk that
  /// cannot be divided should have about that many `records`. None at the end.
  virtual std::optional<Chunk> claim(std::size_t records) = 0;
  /// Roughly how many have not been claimed, if that is known.
  virtual std::optional<std::uint64_t> recordsLeft() const = 0;

  /// Called before the first claim. Starts at the bookmark's place; a source that can skip further moves the
  /// place there. Returns the share of the source that it leaves out.
  virtual double resume(Bookmark& /*bookmark*/) { throw std::logic_error("this source cannot be resumed"); }

  /// From any thread: ends a `claim` that waits for a slow pipe.
  virtual void interrupt() {}
};

}  // namespace sudoku
