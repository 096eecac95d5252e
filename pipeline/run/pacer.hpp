#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>

namespace sudoku {

/// Sizes the batches. It starts small, and learns from every batch what records cost,
/// so a few hard puzzles use every core and many easy ones waste no time.
class Pacer {
 public:
  Pacer(unsigned threads, std::size_t first) : threads_(threads), trusted_(first) {}

  void learn(std::size_t records, double seconds, std::size_t bytes) {
    if (records == 0) return;
    records_ = kDamping * records_ + static_cast<double>(records);
    seconds_ = kDamping * seconds_ + seconds;
    bytes_ = kDamping * bytes_ + static_cast<double>(bytes);
    trusted_ = std::min(kMostRecords, std::max(trusted_, kGrowth * records));
  }

  /// The records for the next batch, given about how many nobody has started on.
  std::size_t next(std::optional<std::uint64_t> left) const {
    if (records_ == 0) return trusted_;
    const double perSecond = records_ / std::max(seconds_, 1e-9);
    double size = std::min(kTargetSeconds * perSecond, kTargetBytes * records_ / std::max(bytes_, 1.0));
    // Towards the end they shrink, so that all threads finish together.
    if (left)
      size = std::min(size, std::max(static_cast<double>(*left) / threads_ + 1, kLeastSeconds * perSecond));
    return static_cast<std::size_t>(std::clamp(size, 1.0, static_cast<double>(trusted_)));
  }

 private:
  static constexpr double kTargetSeconds = 0.1;
  /// Below this, the lanes would be half empty for much of the time.
  static constexpr double kLeastSeconds = 0.002;
  static constexpr double kTargetBytes = 768 << 10;
  static constexpr std::size_t kMostRecords = 5120;
  static constexpr std::size_t kGrowth = 64;
  static constexpr double kDamping = 0.875;

  unsigned threads_;
  // Sums in which earlier batches fade.
  double records_ = 0;
  double seconds_ = 0;
  double bytes_ = 0;
  std::size_t trusted_;
};

}  // namespace sudoku
