#pragma once

#include <algorithm>
#include <span>
#include <vector>

#include "engine/generator/grids/random_grids.hpp"

namespace sudoku {

/// Plans rounds of many attempts, so that the lanes stay full while single records try again and again.
class Retries {
 public:
  Retries(std::size_t records, std::uint32_t mostAttempts, bool wantsLargeRounds)
      : made_(records),
        isClosed_(records),
        mostAttempts_(mostAttempts),
        roundSize_(wantsLargeRounds ? 2560 : 16),
        failuresForOneMore_(wantsLargeRounds ? 4 : 8) {}

  /// Empty when all records are closed or have had all their attempts. A record that has failed often gets
  /// more at once, and the earliest are served first, so a hopeless request is found out on its first record.
  std::span<const Attempt> planRound() {
    round_.clear();
    while (first_ < made_.size() && (isClosed_[first_] || made_[first_] == mostAttempts_)) ++first_;
    for (std::size_t record = first_; record < made_.size() && round_.size() < roundSize_; ++record) {
      std::uint32_t& made = made_[record];
      // Each record's share follows from its own failures, so its guesses do not depend on the other records.
      const std::uint32_t share = std::min(1 + made / failuresForOneMore_, roundSize_ / 2);
      const std::uint32_t end = isClosed_[record] ? made : std::min(made + share, mostAttempts_);
      for (; made < end; ++made) round_.push_back({record, made});
    }
    return round_;
  }

  void close(std::size_t record) { isClosed_[record] = true; }
  bool isClosed(std::size_t record) const { return isClosed_[record]; }

 private:
  std::vector<std::uint32_t> made_;
  std::vector<bool> isClosed_;
  std::vector<Attempt> round_;
  std::size_t first_ = 0;
  std::uint32_t mostAttempts_;
  std::uint32_t roundSize_;
  std::uint32_t failuresForOneMore_;
};

}  // namespace sudoku
