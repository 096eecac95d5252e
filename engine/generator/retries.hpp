#pragma once

#include <algorithm>
#include <span>
#include <vector>

#include "engine/generator/grids/random_grids.hpp"

namespace sudoku {

/// Plans rounds of many attempts, so that the lanes stay full while single records try again and again. How
/// far it plans ahead depends on the other records, so whatever follows a record's successful attempt must
/// not count.
class Retries {
 public:
  Retries(std::size_t records, std::uint32_t mostAttempts, bool wantsLargeRounds)
      : made_(records),
        isClosed_(records),
        mostAttempts_(mostAttempts),
        roundSize_(wantsLargeRounds ? 4096 : 16) {}

  /// Empty when all records are closed or have had all their attempts. A record that has failed often gets
  /// more at once, and the earliest are served first, so a hopeless request is found out on its first record.
  std::span<const Attempt> planRound() {
    // When few are left, each gets up to as many attempts as a success has taken so far.
    const std::size_t open = std::max<std::size_t>(made_.size() - closed_, 1);
    const auto fewest =
        static_cast<std::uint32_t>(std::min(roundSize_ / 4 / open, attempts_ / (closed_ + 1)));
    round_.clear();
    while (first_ < made_.size() && (isClosed_[first_] || made_[first_] == mostAttempts_)) ++first_;
    for (std::size_t record = first_; record < made_.size(); ++record) {
      std::uint32_t& made = made_[record];
      const std::uint32_t end =
          isClosed_[record] ? 0 : std::min(made + 1 + std::max(fewest, made / 8), mostAttempts_);
      for (; made < end && round_.size() < roundSize_; ++made) round_.push_back({record, made});
    }
    attempts_ += round_.size();
    return round_;
  }

  void close(std::size_t record) {
    isClosed_[record] = true;
    ++closed_;
  }
  bool isClosed(std::size_t record) const { return isClosed_[record]; }

 private:
  std::vector<std::uint32_t> made_;
  std::vector<bool> isClosed_;
  std::vector<Attempt> round_;
  std::size_t first_ = 0;
  std::size_t closed_ = 0;
  std::size_t attempts_ = 0;
  std::uint32_t mostAttempts_;
  std::size_t roundSize_;
};

}  // namespace sudoku
