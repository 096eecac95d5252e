#pragma once

#include <algorithm>
#include <cstdint>
#include <functional>
#include <optional>

#include "pipeline/flow/chunk.hpp"
#include "pipeline/jobs/job.hpp"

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

/// Sizes chunks by work, so that a few hard puzzles still use every core and many easy ones waste no time.
class ChunkSizer {
 public:
  ChunkSizer(ChunkBounds bounds, unsigned threads)
      : bounds_(bounds), threads_(threads), records_(bounds.first) {}

  bool isStrict() const { return bounds_.isStrict; }

  /// The next size in records, given the chunk that has just come back and about how many records are left.
  std::size_t next(const Chunk& returned, std::optional<std::uint64_t> left) {
    constexpr double kTargetSeconds = 0.1;
    if (returned.seconds > 0 && returned.batch.size() > 0) {
      const double fitting = static_cast<double>(returned.tally.records) * kTargetSeconds / returned.seconds;
      records_ = static_cast<std::size_t>(std::min(fitting, static_cast<double>(bounds_.most)));
    }
    // Towards the end they shrink, so that all threads finish together.
    const std::uint64_t share = left ? *left / threads_ + 1 : records_;
    return std::max<std::size_t>(bounds_.least, std::min<std::uint64_t>(records_, share));
  }

 private:
  ChunkBounds bounds_;
  unsigned threads_;
  std::size_t records_;
};

/// Where a run's records come from.
class Feed {
 public:
  virtual ~Feed() = default;

  /// Serial: says what the chunk is to hold. Returns false at the end.
  virtual bool next(Chunk& chunk, ChunkSizer& sizer) = 0;
  /// Parallel: puts those records into the chunk's empty batch.
  virtual void load(Chunk& chunk) const = 0;
  /// Whether an earlier shard has records.
  virtual bool followsRecords() const = 0;
};

/// Hands out ranges of indexes to a generator.
class IndexFeed final : public Feed {
 public:
  IndexFeed(std::uint64_t total, Shard shard, Producer produce)
      : begin_(shard.begin(total)), next_(begin_), end_(shard.end(total)), produce_(std::move(produce)) {}

  bool next(Chunk& chunk, ChunkSizer& sizer) override {
    if (next_ == end_) return false;
    chunk.first = next_;
    chunk.size = std::min<std::uint64_t>(sizer.next(chunk, end_ - next_), end_ - next_);
    next_ += chunk.size;
    chunk.progress = static_cast<double>(next_ - begin_) / static_cast<double>(end_ - begin_);
    return true;
  }

  void load(Chunk& chunk) const override { produce_(chunk.first, chunk.size, chunk.batch); }
  bool followsRecords() const override { return begin_ > 0; }

 private:
  std::uint64_t begin_;
  std::uint64_t next_;
  std::uint64_t end_;
  Producer produce_;
};

}  // namespace sudoku
