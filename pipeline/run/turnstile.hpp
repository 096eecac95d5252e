#pragma once

#include <condition_variable>
#include <functional>
#include <map>
#include <mutex>

#include "pipeline/run/source.hpp"
#include "pipeline/support/stopwatch.hpp"

namespace sudoku {

/// Runs short steps in the order of their numbers, which count from 0. Whoever is next also runs the steps
/// that wait behind it: otherwise each would have to be woken in turn, which takes far longer than a step.
class Turnstile {
 public:
  /// Returns when `step` has run. It must not throw.
  void pass(std::uint64_t number, TurnTime& turns, const std::function<void()>& step) {
    Stopwatch watch;
    std::unique_lock lock(mutex_);
    if (number != next_) {
      waiting_.emplace(number, &step);
      passed_.wait(lock, [&] { return next_ > number; });
      turns.waiting += watch.lap();
      return;
    }
    turns.waiting += watch.lap();
    step();
    for (++next_; const auto follower = waiting_.extract(next_); ++next_) (*follower.mapped())();
    turns.inside += watch.lap();
    lock.unlock();
    passed_.notify_all();
  }

 private:
  std::mutex mutex_;
  std::condition_variable passed_;
  std::uint64_t next_ = 0;
  std::map<std::uint64_t, const std::function<void()>*> waiting_;
};

}  // namespace sudoku
