#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>

// How much a worker takes at once. Large pieces keep the lanes full. Small ones save memory, and keep all
// cores busy.
namespace sudoku {

/// Records stop being loaded at this size, so that memory does not depend on what they hold.
inline constexpr std::size_t kFullBytes = std::size_t{640} << 10;

/// Whether a worker should leave the rest of its piece to others.
inline bool isHeavy(double seconds, std::size_t bytes = 0) { return seconds > 0.2 || bytes > kFullBytes / 2; }

/// The records in a chunk of a file. The memory that a run may take has room for more with few threads.
inline std::size_t recordsInChunk(unsigned threads) { return threads <= 2 ? 4096 : 2048; }
/// A chunk has at most this many bytes times `recordsInChunk`, so one of long records holds fewer.
inline constexpr std::size_t kChunkBytesEach = 176;

/// Sizes one kind of work. It starts small, and learns from every piece what items cost, so a few hard
/// puzzles use every core and many easy ones waste no time.
class Pacer {
 public:
  Pacer(unsigned threads, std::size_t first) : threads_(threads), mostItems_(first) {}

  void learn(std::size_t items, double seconds, std::size_t bytes) {
    if (items == 0) return;
    items_ = kDamping * items_ + static_cast<double>(items);
    seconds_ = kDamping * seconds_ + seconds;
    bytes_ = kDamping * bytes_ + static_cast<double>(bytes);
    mostItems_ = std::min(recordsInChunk(threads_), std::max(mostItems_, kGrowth * items));
  }

  /// The items for the next piece, given about how many nobody has started on.
  std::size_t next(std::optional<std::uint64_t> left) const {
    if (items_ == 0) return mostItems_;
    const double perSecond = items_ / std::max(seconds_, 1e-9);
    const auto mostBytes = static_cast<double>(kChunkBytesEach * recordsInChunk(threads_));
    double size = std::min(kTargetSeconds * perSecond, mostBytes * items_ / std::max(bytes_, 1.0));
    // Towards the end they shrink, so that all threads finish together.
    if (left)
      size = std::min(size, std::max(static_cast<double>(*left) / threads_ + 1, kLeastSeconds * perSecond));
    return static_cast<std::size_t>(std::clamp(size, 1.0, static_cast<double>(mostItems_)));
  }

 private:
  static constexpr double kTargetSeconds = 0.1;
  /// Below this, the lanes would be half empty for much of the time.
  static constexpr double kLeastSeconds = 0.002;
  static constexpr std::size_t kGrowth = 64;
  static constexpr double kDamping = 0.875;

  unsigned threads_;
  // Sums in which earlier pieces fade.
  double items_ = 0;
  double seconds_ = 0;
  double bytes_ = 0;
  std::size_t mostItems_;
};

}  // namespace sudoku
